"""`grader watch`, driven through a terminal."""

import signal

import pexpect
import pytest
from support import GRADER, LAB3, ROOT, environment, lab3_answer, save_by_rename, write

FOOTER = "q:quit"


@pytest.fixture
def watch(lab3_is_built):
    started = []

    def start(*words):
        terminal = pexpect.spawn(
            GRADER[0],
            [*GRADER[1:], "watch", *words],
            cwd=ROOT,
            env=environment(NO_COLOR="1", TERM="dumb"),
            dimensions=(24, 80),
            encoding="utf-8",
            timeout=60,
            # Tests started in the background inherit an ignored Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        started.append(terminal)
        return terminal

    yield start
    for terminal in started:
        terminal.close(force=True)


def screen(terminal, key=""):
    """What is printed until the keys are offered again."""
    terminal.send(key)
    terminal.expect_exact(FOOTER)
    return " ".join(terminal.before.split())


def leaves_cleanly(terminal):
    terminal.expect(pexpect.EOF)
    is_echoing = terminal.getecho()
    terminal.close()
    return is_echoing and terminal.exitstatus == 0


def test_edit_fail_hint_repair_pass(watch, lab3_folder):
    terminal, file = watch("lab3", "grid_stride"), lab3_folder / "grid_stride.cu"
    assert "fails at first" in screen(terminal)

    file.write_text("__global__ void add_index(int* data, long long n) { data[0] = 1 }")
    assert "A semicolon is missing" in screen(terminal)

    save_by_rename(file, lab3_answer("grid_stride", "block_stride"))
    assert "[race]" in screen(terminal)
    assert "From your run Start at line" in screen(terminal, "h")
    assert "Hint 1 of 3" in screen(terminal, "h")

    save_by_rename(file, lab3_answer("grid_stride"))
    passed = screen(terminal)
    assert "PASS lab3 grid_stride" in passed
    assert "Next: lab3 pitched_image" in passed

    listed = screen(terminal, "l")
    assert "PASS grid_stride" in listed
    assert "> todo pitched_image" in listed
    assert "lab3 volume:" in screen(terminal, "n")

    (lab3_folder / "roll_call.cu").write_text(lab3_answer("roll_call"))
    assert "PASS lab3 roll_call" in screen(terminal)
    terminal.send("q")
    assert leaves_cleanly(terminal)


def test_a_prediction_is_answered_in_place(watch, lab3_folder):
    write(lab3_folder / "sectors.txt", (LAB3 / "skeleton/sectors.txt").read_text())
    terminal = watch("lab3", "sectors")
    assert "Press a" in screen(terminal)
    terminal.send("a")
    for answer in ("8", "5", "4", "32", "32", "2"):
        terminal.expect_exact("Your prediction")
        terminal.sendline(answer)
        terminal.expect_exact("Right.")
    assert "Next: lab3 swapped_axes" in screen(terminal)
    assert "shifted = 5" in (lab3_folder / "sectors.txt").read_text()
    terminal.sendintr()
    assert leaves_cleanly(terminal)
