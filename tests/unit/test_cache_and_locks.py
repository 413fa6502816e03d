import fcntl
import os
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from grader.isolation import process
from grader.locks import locked
from grader.toolchain import cache


@pytest.fixture(autouse=True)
def private_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("WARPLAB_CACHE", str(tmp_path / "cache"))


def holding(text):
    return lambda folder: (folder / "file").write_text(text)


def test_entry_is_filled_once():
    cache.entry("key", holding("first"))
    assert (cache.entry("key", holding("second")) / "file").read_text() == "first"


@pytest.mark.parametrize(
    "damage",
    [
        pytest.param(lambda folder: (folder / "file").unlink(), id="partly purged"),
        pytest.param(lambda folder: [each.unlink() for each in folder.iterdir()], id="emptied"),
        pytest.param(lambda folder: (folder / "file").write_text("fir"), id="cut short"),
        pytest.param(lambda folder: (folder / "file").write_bytes(bytes(5)), id="zeroed"),
    ],
)
def test_damaged_entry_is_filled_again(damage):
    damage(cache.entry("key", holding("first")))
    assert (cache.entry("key", holding("second")) / "file").read_text() == "second"


def test_failed_fill_leaves_nothing():
    def fail(folder):
        holding("half")(folder)
        raise ValueError

    with pytest.raises(ValueError):
        cache.entry("key", fail)
    folder = cache.entry("key", holding("whole"))
    assert (folder / "file").read_text() == "whole"
    assert list(folder.parent.iterdir()) == [folder]


def test_two_graders_filling_at_once_get_one_entry():
    both = threading.Barrier(2, timeout=30)

    def fill(folder):
        holding(folder.name)(folder)
        both.wait()

    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(lambda _: (cache.entry("key", fill) / "file").read_text(), "ab")
    assert first == second


def test_trim_removes_the_longest_unused_and_spares_those_in_use():
    folders = [cache.entry(key, holding("x" * 1000)) for key in ("old", "older", "in-use")]
    os.utime(folders[0], (2000, 2000))
    os.utime(folders[1], (1000, 1000))
    cache.trim(folders[0].parent, max_bytes=2500)
    assert [folder.exists() for folder in folders] == [True, False, True]
    cache.trim(folders[0].parent, max_bytes=0)
    assert [folder.exists() for folder in folders] == [False, False, True]


def test_lock_keeps_other_processes_out(tmp_path):
    take = ["flock", "--nonblock", tmp_path / "lock", "true"]
    with locked(tmp_path / "lock", "the test"):
        assert process.run(take).status != 0
    assert process.run(take).status == 0


def test_waiting_for_one_lock_many_times_is_said_once(tmp_path, monkeypatch, capsys):
    def always_taken(descriptor, mode):
        if mode & fcntl.LOCK_NB:
            raise BlockingIOError

    monkeypatch.setattr(fcntl, "flock", always_taken)
    for _ in range(3):
        with locked(tmp_path / "lock", "a busy neighbour"):
            pass
    assert capsys.readouterr().err == "grader: waiting for a busy neighbour\n"


def test_process_is_ended_at_its_time_limit():
    assert process.run(["sleep", "600"], seconds=0.05).timed_out
    assert process.run(["sh", "-c", "echo a; echo b >&2; exit 4"]) == process.Finished(4, "a\nb\n")
