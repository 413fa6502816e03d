import time

import pytest

from grader.notices import activity


@pytest.fixture(autouse=True)
def nothing_logged_yet(monkeypatch):
    monkeypatch.setattr(activity, "_last_log_line", float("-inf"))


def test_quick_work_is_not_mentioned(capsys):
    with activity.activity("Compiling a.cu"):
        pass
    assert capsys.readouterr().err == ""


def test_slow_work_shows_in_a_log(monkeypatch, capsys):
    monkeypatch.setattr(activity, "QUIET_SECONDS", 0)
    said, deadline = "", time.monotonic() + 30
    with activity.activity("Compiling a.cu"):
        while not said and time.monotonic() < deadline:
            said = capsys.readouterr().err
    assert said.startswith("grader: compiling a.cu: ")
