import pytest
from sample_lab import LAB_TOML, sample_lab
from support import write

from grader.course.catalogue import all_labs, find_lab
from grader.course.kinds import KIND_FORMATS
from grader.errors import InputError
from grader.grading.kinds import KINDS
from grader.grading.reference_estimates import current_estimates, read_estimates
from grader.grading.verdicts import Verdict, read_verdict


def test_defaults(tmp_path):
    lab = sample_lab(tmp_path)
    assert (lab.id, [exercise.file for exercise in lab.exercises]) == (
        "lab9",
        ["scan.cu", "guess.txt"],
    )
    assert lab.exercises[0].speed_bands[0].within == 1.2


def test_a_rule_of_the_lab_binds_exercises_with_code_unless_they_replace_it(tmp_path):
    own = sample_lab(tmp_path).exercises[0].rules
    rule = '[[requires]]\nid = "{}"\ntitle = "t"\ncase = "*"\nmeasure = "m"\nmax = 7\n'
    rule += 'why = "w"\nadvice = "a"\n'
    lab = sample_lab(tmp_path, LAB_TOML + rule.format("common") + rule.format(own[0].id))
    scan, guess = lab.exercises
    assert (scan.rules[0].id, scan.rules[1:], guess.rules) == ("common", own, [])


def test_a_lab_may_name_its_device(tmp_path):
    assert sample_lab(tmp_path).device.id == "t4"
    assert sample_lab(tmp_path, 'device = "RTX 4060"\n' + LAB_TOML).device.id == "rtx4060"


def test_a_budget_on_time_lifts_the_rules_that_stand_in_for_it(tmp_path):
    text = LAB_TOML.replace("slip = 2", "unless_timed = true")
    assert [rule.id for rule in sample_lab(tmp_path, text).exercises[0].rules] == ["on-device"]
    timed = text.replace('case = "aligned"', 'case = "timed"', 1)
    assert sample_lab(tmp_path, timed).exercises[0].rules == []


@pytest.mark.parametrize("lab", all_labs(), ids=lambda lab: lab.id)
def test_recorded_estimates_are_current(lab):
    """If not, run `grader record --only estimates`."""
    assert current_estimates(lab) == read_estimates(lab)


def test_file_saved_on_windows_reads_the_same(tmp_path):
    assert sample_lab(tmp_path, "\ufeff" + LAB_TOML.replace("\n", "\r\n")) == sample_lab(tmp_path)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("schema = 1", "schema = 2", "schema: must be 1"),
        ('title = "Scan"', "", "exercise[scan].title: is missing"),
        (
            'title = "Scan"',
            'titel = "Scan"',
            "exercise[scan].titel: unknown key. Did you mean title?",
        ),
        ("max = 0.125", 'max = "0.125"', "exercise[scan].budget[writes].max: must be a number"),
        ("max = 0.125", "", "exercise[scan].budget[writes].max: min or max is needed"),
        ("max = 0.125", "max = nan", "exercise[scan].budget[writes].max: must be a number"),
        ("correct = 6", "correct = true", "exercise[scan].points.correct: must be a number"),
        ("efficient = 3, ", "", "exercise[scan].points.efficient"),
        ('["a", "b", "c"]', '["a", "b", "c", "d"]', "exercise[scan].hints: may hold three"),
        ('["a", "b", "c"]', '["a", 2, "c"]', "exercise[scan].hints[2]: must be text"),
        ('["leak"]', '["leaks"]', "Did you mean leak?"),
        ('id = "guess"', 'id = "scan"', "exercise[scan].id: is used twice"),
        ('id = "scan"', 'id = "scan"\nfile = "../x.cu"', "exercise[scan].file: must be a plain"),
        ('"prediction"', '"quiz"', "exercise[guess].kind: must be one of cuda, openmp, prediction"),
        ('kind = "prediction"', "", "exercise[guess].question: does not apply"),
        ('title = "Sample"', "title = Sample", "line 2"),
        ('title = "Sample"', 'title = "S"\ndevice = "v100"', "device: must be one of t4, a100"),
        ('id = "scan"', 'id = "scan"\nfollows = "scan"', "exercise[scan].follows: scan is not"),
    ],
)
def test_mistake_is_named_by_file_and_key(tmp_path, old, new, message):
    with pytest.raises(InputError) as error:
        sample_lab(tmp_path, LAB_TOML.replace(old, new, 1))
    assert "lab9-sample/lab.toml: " in str(error.value)
    assert message in str(error.value)


@pytest.mark.parametrize(
    "typed", ["lab3", "3", "03", "Lab 3", "LAB03", "Thread_Indexing", "labs/lab3-thread-indexing/"]
)
def test_spellings_of_a_lab(typed):
    assert find_lab(typed).id == "lab3"


def test_verdict_is_read_from_the_first_comment_only(tmp_path):
    text = "// Prose.\n//\n// verdict: partial\n// cause: budget writes\n// speed: loses\n"
    path = write(tmp_path / "a.cu", text + "int x;  // <- here\n// verdict: passed\n")
    assert read_verdict(path) == Verdict("partial", ["budget writes"], "loses", [6])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("int x;", "needs one `verdict:` line"),
        ("// verdict: pased", "a.cu:1: `pased` is no verdict"),
        ("// verdict: failed", "needs a `cause:` line"),
        ("// verdict: failed\n// cause: race", "a.cu:2: `race` is no cause"),
    ],
)
def test_bad_verdict_is_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read_verdict(write(tmp_path / "a.cu", text))


def test_every_kind_that_a_lab_may_name_can_be_graded():
    assert KINDS.keys() == KIND_FORMATS.keys()
