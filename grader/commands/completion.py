"""Shell completion: the script for each shell, and the names that it offers."""

import shlex
from contextlib import suppress
from pathlib import Path

import typer
from typer.completion import completion_init, get_completion_script  # type: ignore[attr-defined]

from grader import settings
from grader.errors import InputError
from grader.settings import COMPLETE_VARIABLE

completion_init()  # Typer leaves this to its own options, which cannot cope with `bin/grader`


def completion_script(shell: str) -> str:
    """It also makes `grader` a command in every folder, where it is not one yet."""
    script = get_completion_script(prog_name="grader", complete_var=COMPLETE_VARIABLE, shell=shell)
    started = Path(settings.own_command()[0])
    if str(started) == "grader":
        return script
    home = started.absolute().parent if started.name == "grader" else settings.ROOT / "bin"
    folder = shlex.quote(str(home))
    path = f"set -gxa PATH {folder}" if shell == "fish" else f'export PATH="$PATH":{folder}'
    return f"{path}\n{script}"


def lab_names(incomplete: str) -> list[str]:
    from grader.course.catalogue import listings

    with suppress(InputError):
        by_name = incomplete and not "lab".startswith(incomplete[:3])
        return [lab.name if by_name else f"lab{lab.number}" for lab in listings()]
    return []


def exercise_names(context: typer.Context) -> list[str]:
    from grader.course.catalogue import find_lab

    # While an option waits for its value, the words before it are left unparsed.
    for word in filter(None, [context.params.get("lab"), *context.args]):
        with suppress(InputError):
            return [exercise.id for exercise in find_lab(word).exercises]
    return []


def device_names() -> list[str]:
    from grader.devices import all_devices

    return list(all_devices())
