"""`grader doctor`: checks this machine's tools, and gives the fix for each."""

import sys

from grader.errors import ExitStatus, GraderError
from grader.grading.health_checks import CHECKS
from grader.notices.messages import note, passing
from grader.terminal.page import Page
from grader.toolchain.fetch import fetch_if_needed

_NAME_WIDTH = 15


def examine_machine(fix: bool) -> ExitStatus:
    if fix:
        try:
            fetch_if_needed()
        except GraderError as error:
            note(str(error))
    page, can_grade = Page(sys.stdout), True
    for check in CHECKS:
        passing(f"Checking: {check.name}...")
        found = check.examine()
        passing("")
        if found.is_well:
            mark, style = "ok", "green"
        else:
            mark, style = ("FAIL", "bold red") if check.is_needed else ("note", "yellow")
        can_grade &= found.is_well or not check.is_needed
        page.prose(found.text, (f"{mark:6}{check.name:{_NAME_WIDTH}}", style))
        page.prose(found.fix, ("Fix: ".rjust(6 + _NAME_WIDTH), "cyan"))
        if found.command:
            page.line(" " * (6 + _NAME_WIDTH) * (len(found.command) < 60), found.command)
    page.gap()
    if can_grade:
        page.line(("This machine can grade the course.", "bold green"))
    else:
        page.line(("Mend each FAIL, from the top, and run this again.", "bold"))
    return ExitStatus.SUCCESS if can_grade else ExitStatus.FELL_SHORT
