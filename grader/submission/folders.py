"""Says in which folder a student's own files are."""

from pathlib import Path

from grader import settings
from grader.course.lab import Lab
from grader.submission.names import closeness


def work_folder(lab: Lab) -> Path:
    """Where the student's own files are, or will be. Never one of the course's folders."""
    ours = [settings.ROOT / "labs", settings.ROOT / "solutions"]
    ours += [course / "labs" for course in filter(None, [settings.course_folder()])]
    is_theirs = works_here(lab) and not any(map(Path.cwd().is_relative_to, ours))
    return Path.cwd() if is_theirs else workspace_of(lab)


def workspace_of(lab: Lab) -> Path:
    return settings.workspace_folder() / lab.folder.name


def works_here(lab: Lab) -> bool:
    """Two labs may use one file name, so another lab's workspace does not count."""
    here = Path.cwd()
    in_a_workspace = here.parent == settings.workspace_folder() and here.name.startswith("lab")
    return not in_a_workspace and any(
        closeness(path.name, exercise) for path in here.iterdir() for exercise in lab.exercises
    )
