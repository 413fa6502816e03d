import pytest

from grader.batch.running.keeper import Keeper


def test_a_failure_just_before_an_interrupt_is_not_saved():
    saved = []
    with pytest.raises(KeyboardInterrupt), Keeper() as keeper:
        keeper.keep(lambda: saved.append("passed"), is_beyond_doubt=True)
        keeper.keep(lambda: saved.append("killed compiler"), is_beyond_doubt=False)
        raise KeyboardInterrupt
    assert saved == ["passed"]


def test_a_full_disk_is_not_passed_over():
    def save():
        raise OSError("no space left")

    with pytest.raises(OSError, match="no space"), Keeper() as keeper:
        keeper.keep(save, is_beyond_doubt=False)
