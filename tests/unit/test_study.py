"""The next step, hints, answers and saves, with results made up so that nothing is compiled."""

import os
from dataclasses import replace

import pytest
from support import save_by_rename, write

from grader.course.catalogue import all_labs, find_lab
from grader.errors import InputError
from grader.prose import sentence
from grader.report.findings import Finding
from grader.report.judged import Case, Failure, Mismatch
from grader.report.marks import ExerciseReport, Part
from grader.report.plain_errors import plain_sentence
from grader.study.diagnosis import diagnose
from grader.study.hints import has_more_hints, hints_given, take_hint
from grader.study.lesson import brief_of
from grader.study.predictions import keep_answer
from grader.study.results import OwnWork
from grader.study.saves import Saves
from grader.study.standing import Standing, step_of, turn_to
from grader.study.task import tasks_of
from grader.submission.answers import read_answers

PASSED = ExerciseReport("x", "X", False, "x.cu", [Part("correct", True, 4, 4)])


@pytest.fixture
def tasks():
    found = tasks_of(find_lab("lab3"))
    found[0].prepare()
    return found


def failed(failure=None, kind=None):
    findings = [Finding(kind, "error", "it went wrong", "a/x.cu", 7, advice="Try.")] if kind else []
    cases = [
        Case("square", "32 x 32", False, "passed"),
        Case("empty", "0 x 0", True, "passed", measures={"size": 1}),
        Case("ragged", "33 x 5", False, "failed", failure or Failure("no"), findings),
    ]
    return replace(PASSED, parts=[Part("correct", True, 0, 4)], cases=cases)


def graded(task, report, text="// mine"):
    task.file.write_text(text)
    OwnWork([task]).keep([report])
    turn_to(task)


def test_the_next_step_follows_the_last_one_and_comes_back_for_what_was_skipped(tasks):
    assert Standing(tasks).next.task is tasks[0]
    graded(tasks[3], PASSED)
    assert Standing(tasks).next.task is tasks[4]
    graded(tasks[-1], PASSED)
    assert Standing(tasks).next.task is tasks[0]


def test_a_lab_is_finished_before_the_next_is_begun(tasks):
    graded(tasks[-1], PASSED)
    assert (
        Standing([*tasks_of(find_lab("lab2")), *tasks, *tasks_of(find_lab("lab4"))]).next.task
        is tasks[0]
    )


def test_a_sentence_leaves_the_name_of_a_function_as_it_is():
    assert sentence("cudaMemcpy failed") == "cudaMemcpy failed."
    assert sentence("the copy failed") == "The copy failed."


@pytest.mark.parametrize("lab", all_labs(), ids=lambda lab: lab.id)
def test_the_exercises_come_in_the_order_of_the_lesson(lab):
    lines = [brief_of(lab, exercise).line for exercise in lab.exercises]
    assert lines == sorted(lines)


def test_an_edit_becomes_the_next_step_even_before_it_is_graded(tasks):
    tasks[5].file.write_text("// mine")
    assert Standing(tasks).next.task is tasks[5]


def test_a_pass_holds_only_for_the_code_that_earned_it(tasks):
    header = write(tasks[0].folder / "mine.cuh", "// one")
    graded(tasks[0], PASSED, '#include "mine.cuh"')
    assert step_of(tasks[0]).state == "passed"
    header.write_text("// two")
    assert step_of(tasks[0]).state == "edited"
    header.write_text("// one")
    assert step_of(tasks[0]).state == "passed"


def test_a_slow_graders_old_result_does_not_replace_a_newer_one(tasks):
    tasks[0].file.write_text("// old")
    slow = OwnWork([tasks[0]])
    graded(tasks[0], PASSED, "// new")
    slow.keep([failed()])
    assert step_of(tasks[0]).state == "passed"


def test_a_run_without_the_gpu_keeps_the_marks_for_speed(tasks):
    graded(tasks[0], replace(PASSED, parts=[*PASSED.parts, Part("fast", True, 1, 2)]))
    graded(tasks[0], replace(PASSED, parts=[*PASSED.parts, Part("fast", False, 0, 2)]))
    result = step_of(tasks[0]).result
    assert (result.status, result.score, result.max_score) == ("passed", 5, 6)


def test_hints_start_from_the_failure_and_a_new_failure_costs_no_written_hint(tasks):
    task = tasks[0]

    def one_more():
        return [hint.label for hint in hints_given(take_hint(task))]

    graded(task, failed(kind="race"))
    assert one_more() == ["From your run"]
    assert one_more() == ["From your run", "Hint 1 of 3"]
    graded(task, failed(kind="out-of-bounds"), "// changed")
    assert one_more() == ["From your run", "Hint 1 of 3"]
    assert [len(one_more()) for _ in range(3)] == [3, 4, 4]
    assert not has_more_hints(step_of(task))


@pytest.mark.parametrize(
    ("report", "words"),
    [
        (failed(kind="race"), "Start at line 7 of x.cu. It went wrong. Should these two threads"),
        (failed(kind="trap"), "It went wrong. Try."),
        (
            failed(Failure("9 of 9 are wrong", [Mismatch("out[0]", "1", "never written")])),
            "Is the kernel launched",
        ),
        (
            failed(Failure("1 of 19 is wrong", [Mismatch("out[18]", "1", "never written")])),
            "Nothing wrote out[18]. Which thread should have?",
        ),
        (
            failed(Failure("no", [Mismatch("out[2]", "1", "5", "x.cu", 3, [1, 0, 0], [2, 0, 0])])),
            "out[2] should be 1, and is 5. Follow thread (2,0,0) of block (1,0,0)",
        ),
        (
            failed(Failure("its error is lost", [Mismatch("cudaFree", "1", "0", "x.cu", 3)])),
            "Start at line 3 of x.cu. Its error is lost.\n",
        ),
    ],
)
def test_a_diagnosis_tells_where_to_look(report, words):
    text = diagnose(report).text
    assert words in text
    assert "passes case square (32 x 32) but not case ragged (33 x 5)" in text


def test_only_the_first_compiler_error_is_explained():
    log = 'a.cu:3: error: expected a ";"\na.cu:9: error: identifier "x" is undefined'
    assert "semicolon" in plain_sentence(log)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (b"# Why?\nshifted = ?\ncolumn = 3\n", b"# Why?\nshifted = 5\ncolumn = 3\n"),
        (b"# caf\xe9\r\nShifted: 4 # hm\r\n", "# café\r\nshifted = 5  # hm\r\n".encode()),
        (b"column = 3", b"column = 3\nshifted = 5\n"),
        (b"shifted = 1\nshifted = 2\n", b"shifted = 5\n# shifted = 2\n"),
    ],
)
def test_an_answer_changes_its_own_line_alone(tasks, before, after):
    task = next(task for task in tasks if task.exercise.id == "sectors")
    task.file.write_bytes(before)
    keep_answer(task, task.exercise.questions[1], " 5 ")
    assert task.file.read_bytes() == after


@pytest.mark.parametrize("typed", ["", "many", "5\ncolumn: 32", "1" * 200])
def test_what_is_no_answer_is_refused_and_not_kept(tasks, typed):
    task = next(task for task in tasks if task.exercise.id == "sectors")
    with pytest.raises(InputError, match="not one number"):
        keep_answer(task, task.exercise.questions[1], typed)
    assert not read_answers(task.file.read_text(), task.exercise.questions).by_question


def noticed(saves, likeliest):
    return [task for _ in range(12) if (task := saves.look(likeliest))]


def test_a_save_is_noticed_once_whatever_the_editor_and_the_clock(tasks):
    saves, file = Saves(tasks), tasks[2].file
    save_by_rename(file, "// one")
    assert noticed(saves, tasks[0]) == [tasks[2]]
    status = file.stat()
    file.write_text("// two")
    os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert noticed(saves, tasks[2]) == [tasks[2]]


def test_what_changes_no_exercise_is_no_save(tasks):
    saves = Saves(tasks)
    tasks[0].file.touch()
    tasks[1].file.unlink()
    write(tasks[0].folder / "notes.txt", "notes")
    assert noticed(saves, tasks[1]) == []
