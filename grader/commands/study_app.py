"""Declares the commands of the student's loop. Each imports its work only when it runs."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from grader.commands.completion import completion_script, exercise_names, lab_names
from grader.commands.options import Backend, BackendOption, CourseOption, NoIsolationOption

app = typer.Typer()

_PANEL = "Working through the course"

LabArgument = Annotated[
    str | None,
    typer.Argument(autocompletion=lab_names, help="By default, the lab that you are working on."),
]
ExerciseArgument = Annotated[
    str | None,
    typer.Argument(autocompletion=exercise_names, help="By default, the one that you are at."),
]


class Shell(StrEnum):
    BASH = "bash"
    ZSH = "zsh"
    FISH = "fish"


@app.command(rich_help_panel=_PANEL)
def status(
    lab: LabArgument = None,
    grade: Annotated[
        bool, typer.Option("--grade", help="First grade what you have edited.")
    ] = False,
    course: CourseOption = None,
    no_isolation: NoIsolationOption = False,
) -> None:
    """Show your progress, and the next step."""
    from grader.commands.status import show_status

    raise typer.Exit(show_status(lab, grade))


@app.command(rich_help_panel=_PANEL)
def watch(
    lab: LabArgument = None,
    exercise: ExerciseArgument = None,
    backend: BackendOption = Backend.SIM,
    course: CourseOption = None,
    no_isolation: NoIsolationOption = False,
) -> None:
    """Grade each exercise as you save it, and move on when it passes."""
    from grader.commands.watch import watch_course

    raise typer.Exit(watch_course(lab, exercise, backend))


@app.command(rich_help_panel=_PANEL)
def serve(
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, metavar="N", help="By default 8765, or any free one."),
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the page, where there is a desktop.")] = True,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Also answer under this name, which forwards to here."),
    ] = None,
    backend: BackendOption = Backend.SIM,
    course: CourseOption = None,
    no_isolation: NoIsolationOption = False,
) -> None:
    """Open the course in your browser, with pictures that update on each save."""
    from grader.commands.serve import serve_course

    raise typer.Exit(serve_course(port, browser, allow_host or [], backend))


@app.command(rich_help_panel=_PANEL)
def hint(
    lab: LabArgument = None,
    exercise: ExerciseArgument = None,
    course: CourseOption = None,
    no_isolation: NoIsolationOption = False,
) -> None:
    """Get one more hint, starting from what failed."""
    from grader.commands.hint import give_hint

    raise typer.Exit(give_hint(lab, exercise))


@app.command(rich_help_panel=_PANEL)
def predict(
    lab: LabArgument = None,
    exercise: ExerciseArgument = None,
    course: CourseOption = None,
    practice: Annotated[
        bool, typer.Option("--practice", help="Use numbers that earn no marks.")
    ] = False,
) -> None:
    """Answer a prediction's questions, and see each one measured."""
    from grader.commands.predict import predict_in_terminal

    raise typer.Exit(predict_in_terminal(lab, exercise, practice))


@app.command(rich_help_panel=_PANEL)
def solution(
    lab: LabArgument = None,
    exercise: ExerciseArgument = None,
    force: Annotated[bool, typer.Option("--force", help="Even if you have not passed.")] = False,
    course: CourseOption = None,
    no_isolation: NoIsolationOption = False,
) -> None:
    """Read the worked solution of an exercise that you have passed."""
    from grader.commands.solution import show_solution

    raise typer.Exit(show_solution(lab, exercise, force))


@app.command(rich_help_panel=_PANEL)
def reset(
    lab: LabArgument = None,
    exercise: ExerciseArgument = None,
    whole_lab: Annotated[bool, typer.Option("--all", help="Every file of the lab.")] = False,
    course: CourseOption = None,
) -> None:
    """Start an exercise afresh. Your file is kept as a backup."""
    from grader.commands.reset import reset_files

    raise typer.Exit(reset_files(lab, exercise, whole_lab))


@app.command(rich_help_panel=_PANEL)
def pack(
    lab: Annotated[str, typer.Argument(autocompletion=lab_names, help="Such as lab3.")],
    path: Annotated[
        Path | None, typer.Argument(help="A folder. By default this one, or your workspace.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE.zip", help="By default, in your workspace.")
    ] = None,
    backend: BackendOption = Backend.AUTO,
    course: CourseOption = None,
    no_isolation: NoIsolationOption = False,
) -> None:
    """Write the zip to hand in, and grade that zip."""
    from grader.commands.pack import pack_lab

    raise typer.Exit(pack_lab(lab, path, out, backend))


@app.command(rich_help_panel=_PANEL)
def doctor(
    fix: Annotated[
        bool, typer.Option("--fix", help="First fetch a CUDA compiler, if none here will do.")
    ] = False,
) -> None:
    """Check this machine's tools, and say how to mend each."""
    from grader.commands.doctor import examine_machine

    raise typer.Exit(examine_machine(fix))


@app.command(rich_help_panel=_PANEL)
def completion(shell: Annotated[Shell, typer.Argument()] = Shell.BASH) -> None:
    """Print the script that makes Tab complete commands, labs and exercises."""
    print(completion_script(shell))
