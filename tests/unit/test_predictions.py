from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sample_lab import LAB_TOML, attempt_at, case, sample_lab
from support import write

from grader.course.catalogue import all_labs
from grader.course.lab import Question, plain_name
from grader.course.variants import marked_variants
from grader.grading.attempt import Practice
from grader.grading.kinds import prediction
from grader.submission.answer_sheet import dealt, with_question
from grader.submission.answers import read_answers
from grader.submission.files import SubmittedFile

QUESTIONS = [Question(id="small_blocks", case="c", measure="m", ask="?", explanation="!")]
WITH_NUMBERS = LAB_TOML.replace('"How many?"', '"How many of {n}?"').replace(
    '"Because."', '"Because {n} is {answer}."\nnumbers.n = [1024, 10, 20, 30, 40, 50, 60, 70, 80]'
)


@pytest.mark.parametrize(
    ("line", "value"),
    [
        ("small_blocks = 1024", 1024),
        ("  Small Blocks:1024 threads  # I think", 1024),
        ("SMALL-BLOCKS\t1,024", 1024),
        ("small_blocks 1 024", 1024),
        ("small_blocks;1\u00a0024", 1024),
        ('"small_blocks","1.024"', 1024),
        ("- small_blocks = about 1024.", 1024),
        ("small_blocks = ? 1024", 1024),
        ("small_blocks = 32 x 32", 1024),
        ("small_blocks = 16 * 2 * 32 = 1024 (16 blocks)", 1024),
        ("small_blocks = 2^10", 1024),
        ("small_blocks = 2¹⁰", 1024),
        ("small_blocks ＝ １０２４", 1024),
        ("small_blocks = 1e3", 1000),
        ("small_blocks = 0,125", 0.125),
        ("small_blocks = .5", 0.5),
        ("small_blocks = 1/2", 0.5),
        ("small_blocks = 50 %", 0.5),
        ("small_blocks = 1,234.5", 1234.5),
    ],
)
def test_answer_as_people_type_it(line, value):
    answers = read_answers(f"My answers\r\n\r\n{line}\r\n", QUESTIONS)
    assert answers.problems == []
    assert value in answers.by_question["small_blocks"].readings


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("small_blocks = 512 or 1024", "1: `512 or 1024` is not one number"),
        ("small_blocks = 512, 1024", "not one number"),
        ("small_blocks = 1k", "not one number"),
        ("small_blocks = 1/0", "not one number"),
        ("small_blocks = 9^999", "not one number"),
        ("small_blocks = nan", "not one number"),
        ("\nsmal_blocks = 5", "2: no question is called `smal_blocks`. Did you mean small_blocks?"),
        ("small_blocks = 5\nsmall_blocks = 6", "2: small_blocks has two answers"),
    ],
)
def test_unclear_answer_is_named_and_never_guessed(text, problem):
    answers = read_answers(text, QUESTIONS)
    assert answers.by_question == {}
    assert problem in answers.problems[0]


@given(st.text("0123456789.,^*/x%e -=()²k"))
def test_any_text_is_an_answer_a_problem_or_blank(typed):
    answers = read_answers(f"small_blocks = {typed}", QUESTIONS)
    assert (
        len(answers.by_question) + len(answers.problems) == 1
        or not typed.strip(" .,=")
        or "//" in typed
    )


@pytest.fixture
def grade(tmp_path, monkeypatch):
    def run_case(attempt, variant):
        return case(measures={"size": variant.numbers.get("n", 1024)})

    monkeypatch.setattr(prediction, "_run_case", run_case)
    lab = sample_lab(tmp_path, WITH_NUMBERS)

    def grade_text(text, *, is_public_copy=False, **how):
        file = SubmittedFile(write(tmp_path / "guess.txt", text), "guess.txt")
        attempt = attempt_at(replace(lab, is_public_copy=is_public_copy), "guess", file)
        return prediction.grade(replace(attempt, **how))

    return grade_text


@pytest.mark.parametrize(
    ("text", "score"),
    [
        ("\ufeffsmall_blocks = 1024\nshare = 12.5%", 2),
        ("small_blocks = 1023\nshare = 13", 1),
        ("small_blocks = ?\nshare = 1/8", 1),
        ("share = 14", 0),
        ("small_blocks_20 = 20", 1),
        ("Small Blocks-20: 1024", 0),
        ("small_blocks_20 = ?\nsmall_blocks = 20", 1),
        ("small_blocks_10 = 10", 0),  # numbers for practice
        ("small_blocks_20 = 20\nsmall_blocks_40 = 40", 0),
    ],
)
def test_questions_share_the_points(grade, text, score):
    assert grade(text).score == score


def revealed(report):
    return [(each.measured, each.explanation) for each in report.questions]


def test_a_wrong_answer_does_not_reveal_the_right_one(grade):
    assert revealed(grade("small_blocks = 1\nshare = ?")) == [(None, None), (None, None)]
    assert revealed(grade("small_blocks_20 = 20"))[0] == (20, "Because 20 is 20.")


def test_feedback_after_a_deadline_explains_wrong_answers_alone(grade):
    report = grade("small_blocks = 1\nshare = ?", explains=True)
    assert revealed(report) == [(1024, "Because 1024 is 1,024."), (None, None)]


def test_practice_explains_only_what_it_can_ask_again(grade):
    numbered, fixed = grade("small_blocks_20 = 1\nshare = 1", practice=Practice("s", [])).questions
    assert numbered.measured == 20
    assert numbered.follow_up in {f"small_blocks_{n}" for n in (40, 60, 80)}
    assert (fixed.measured, fixed.follow_up) == (None, None)


def test_an_answer_that_was_shown_earns_nothing(grade):
    assert grade("small_blocks_20 = 20", practice=Practice("s", ["small_blocks_20"])).score == 0


def test_a_handout_says_the_same_of_right_and_wrong_answers(grade):
    right, wrong = (grade(f"small_blocks_20 = {n}", is_public_copy=True) for n in (20, 21))
    assert [replace(each, answer=None) for each in right.questions] == [
        replace(each, answer=None) for each in wrong.questions
    ]
    assert (right.status, right.score, right.max_score) == ("partial", 0, 0)


STOCK = [(lab, each) for lab in all_labs() for each in lab.exercises if each.questions]


@pytest.mark.parametrize(("lab", "exercise"), STOCK, ids=[each.id for _, each in STOCK])
def test_a_dealt_file_asks_each_question_once_in_its_own_numbers(lab, exercise):
    skeleton = (lab.skeleton / exercise.file).read_text()
    text = dealt(skeleton, exercise.questions, "one")
    assert text != dealt(skeleton, exercise.questions, "another")
    answers = read_answers(text, exercise.questions)
    asked = [answers.asked(question) for question in exercise.questions]
    assert answers.are_blank
    assert all(not variant.is_fixed for variant in asked if variant.question.numbers)
    heading, *blocks = (" ".join(block.replace("# ", "").split()) for block in text.split("\n\n"))
    assert heading.startswith("Replace each ?")
    assert blocks == [f"{variant.ask} {variant.name} = ?" for variant in asked]


def test_no_two_forms_of_the_course_share_a_name():
    for _, exercise in STOCK:
        forms = [each for question in exercise.questions for each in marked_variants(question)]
        assert len({plain_name(each.name) for each in forms}) == len(forms)


def test_a_new_question_keeps_the_students_notes(tmp_path):
    (question, _) = sample_lab(tmp_path, WITH_NUMBERS).exercises[1].questions
    old, new = marked_variants(question)[:2]
    text = "# How many of 1024?\r\n# my working: two by two\r\nsmall_blocks = 4\r\nshare = 1\r\n"
    assert with_question(text, old, new) == (
        "# my working: two by two\r\n# How many of 20?\r\nsmall_blocks_20 = ?\r\nshare = 1\r\n"
    )
