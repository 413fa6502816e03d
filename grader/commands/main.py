"""Starts a command, and turns the way it ends into an exit status."""

import io
import os
import signal
import sys

from grader import settings
from grader.errors import ExitStatus, GraderError, InputError
from grader.notices.messages import note


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    settings.find_installed_tools()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that children are ended too
    try:
        _dispatch(sys.argv[1:])
    except InputError as error:
        note(str(error))
        sys.exit(ExitStatus.BAD_INPUT)
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    except (GraderError, OSError) as error:
        note(f"error: {error}")
        sys.exit(ExitStatus.OUR_FAULT)
    except Exception:
        import traceback

        traceback.print_exc()
        note("this is a fault in the grader, not in your code.")
        sys.exit(ExitStatus.OUR_FAULT)


def _dispatch(words: list[str]) -> None:
    # Loading the parser would double the time of the command that is typed most.
    if words in ([], ["status"]) and settings.COMPLETE_VARIABLE not in os.environ:
        from grader.commands.status import show_status

        sys.exit(show_status(None, grade=False))
    from grader.commands.app import run_command

    run_command(words)
