"""Options that commands of more than one group take."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from grader import settings
from grader.commands.completion import exercise_names, lab_names


class Schedule(StrEnum):
    """As in simulator/device/schedule.h."""

    IN_ORDER = "in-order"
    REVERSED = "reversed"
    INTERLEAVED = "interleaved"
    SHUFFLED = "shuffled"


class Backend(StrEnum):
    AUTO = "auto"
    SIM = "sim"
    GPU = "gpu"


LabArgument = Annotated[
    str, typer.Argument(autocompletion=lab_names, help="Such as lab3, 3 or thread-indexing.")
]
EveryLabArgument = Annotated[
    str | None, typer.Argument(autocompletion=lab_names, help="By default, every lab.")
]
BackendOption = Annotated[
    Backend, typer.Option(help="sim needs no GPU, gpu adds the speed marks, auto tries the GPU.")
]


def _choose_course(folder: Path | None) -> None:
    if folder:
        settings.choose_course(folder)


CourseOption = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR",
        callback=_choose_course,
        help="Lay this folder's labs, tests and points over the stock ones.",
    ),
]


def _allow_no_isolation(is_given: bool) -> None:
    if is_given:
        settings.allow_no_isolation()


NoIsolationOption = Annotated[
    bool,
    typer.Option(
        "--no-isolation",
        callback=_allow_no_isolation,
        help="Where no sandbox starts, run code from outside your workspace anyway.",
    ),
]

OnlyOption = Annotated[
    list[str] | None,
    typer.Option(
        metavar="EXERCISE",
        autocompletion=exercise_names,
        help="Just this exercise. Repeat it, or use commas, for more.",
    ),
]


def split_names(only: list[str] | None) -> list[str]:
    return [name for names in only or [] for name in names.split(",")]
