import errno
import os

import pytest
from support import LAB3, write

from grader.course.catalogue import find_lab
from grader.saving import create
from grader.study.workspace import prepare_workspace


@pytest.mark.parametrize("has_hard_links", [True, False])
def test_create_never_replaces(tmp_path, monkeypatch, has_hard_links):
    def refuse(*arguments, **options):
        raise OSError(errno.EPERM, "no hard links here")

    if not has_hard_links:
        monkeypatch.setattr(os, "link", refuse)
    assert create(tmp_path / "file", b"first")
    assert not create(tmp_path / "file", b"second")
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("file", "first")]


def test_a_save_that_lands_while_the_skeleton_is_written_is_kept(lab3_folder, monkeypatch):
    lab = find_lab(LAB3.name)
    prepare_workspace(lab)
    (lab3_folder / "transpose.cu").unlink()  # as for a moment in a save by rename
    monkeypatch.setattr(os, "fsync", lambda descriptor: write(lab3_folder / "transpose.cu", "mine"))
    prepare_workspace(lab)
    assert (lab3_folder / "transpose.cu").read_text() == "mine"
