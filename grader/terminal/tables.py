"""Shows the inputs of a first case, the expected output and the student's."""

from collections.abc import Sequence

from grader.report.judged import Table
from grader.report.wording import MISSING_VALUES
from grader.terminal.page import Page, Piece, shorten

_WIDEST_VALUE = 14


def show_tables(page: Page, tables: Sequence[Table]) -> None:
    title_width = max((len(table.title) for table in tables), default=0)
    outputs = [table for table in tables if table.role != "input"]
    for table in filter(lambda table: any(table.rows), tables):
        # The two outputs share their columns, so that the eye can run down them.
        alike = [table] if table.role == "input" else outputs
        width = max(len(_short(value)) for each in alike for row in each.rows for value in row)
        for number in range(len(table.rows)):
            if table.starts_plane(number):
                page.gap()
            title = table.title * (number == 0)
            remark = f"   ({table.remark})" if number == 0 and table.remark else ""
            page.line(
                (f"  {title:{title_width}}", "bold"), *_row(table, number, width), (remark, "dim")
            )
        if len(table.rows) > 1:
            page.gap()
    page.gap()
    if any(table.wrong for table in tables):
        values = {value for table in outputs for row in table.rows for value in row}
        legend = [f"{sign} is {words}" for words, sign in MISSING_VALUES.items() if words in values]
        page.prose("; ".join(["* is wrong", *legend]) + ".", "  ", "dim")
        page.gap()


def _row(table: Table, number: int, width: int) -> list[Piece]:
    return [
        (f" {_short(value):>{width}}*", "bold red")
        if table.is_wrong(number, at)
        else f" {_short(value):>{width}} "
        for at, value in enumerate(table.rows[number])
    ]


def _short(value: str) -> str:
    return MISSING_VALUES.get(value, shorten(value, _WIDEST_VALUE))
