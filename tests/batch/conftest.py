import pytest
from classroom import MARKER, REFERENCE, Classroom
from desk import Desk
from support import grader, write


@pytest.fixture(scope="session")
def course(tmp_path_factory):
    """An instructor's own lab 9, with a marker in all that students must not see."""
    folder = tmp_path_factory.mktemp("own course")
    made = grader("new-lab", "lab9 Scaling", "--course", folder)
    assert made.status == 0, made.stderr
    lab = folder / "labs/lab9-scaling"
    secrets = [
        *lab.glob("tests/hidden/*"),
        *lab.glob("reference/*"),
        *folder.glob("solutions/*/*/*.cu"),
    ]
    for file in secrets:
        write(
            file,
            f'{file.read_text()}[[maybe_unused]] static const char* const kPlanted = "{MARKER}";\n',
        )
    assert REFERENCE in (lab / "reference/scale.cu").read_text()
    return folder


@pytest.fixture
def classroom(course, tmp_path):
    return Classroom(course, tmp_path)


@pytest.fixture
def desk(tmp_path, monkeypatch):
    return Desk(tmp_path, monkeypatch)
