"""Leads on copying: within the class, from the course's own answers, and from earlier terms."""

import re

from desk import T
from support import LAB3, ROOT

SKELETON = (LAB3 / "skeleton" / T).read_text()
REFERENCE = (LAB3 / "reference" / T).read_text()
ANSWERS = {
    file.stem: file.read_text() for file in sorted(ROOT.glob("tests/end_to_end/transposes/*.cu"))
}
SHUFFLES = ANSWERS["warp-shuffles"]


def disguised(text):
    code = re.sub(r"//.*", "", text)
    return "// José's own\r\n" + re.sub(r"\b(rows|cols|in|out)\b", r"my_\1", code).replace(
        "\n", "\r\n\r\n"
    )


def pairs(desk, texts, *options):
    download = desk.zip(f"{desk.out.name}.zip", {f"{who}/{T}": text for who, text in texts.items()})
    assert desk.batch(download, "--similarity", *options).status == 0
    return {(row["student"], row["other"]) for row in desk.table("similarity.csv")}


def test_a_disguised_copy_is_found_and_other_answers_and_skeletons_are_not(desk):
    texts = ANSWERS | {"<b>": disguised(SHUFFLES), "idle": SKELETON, "idler": SKELETON, "empty": ""}
    assert pairs(desk, texts) == {("<b>", "warp-shuffles")}
    assert "<h3><b>" not in (desk.out / "similarity.html").read_text()


def test_a_group_is_not_a_pair(desk):
    groups = desk.overrides("student,group\na,red\nb,red\n")
    assert pairs(desk, dict.fromkeys("abc", SHUFFLES), *groups) == {("a", "c"), ("b", "c")}


def test_copies_of_the_courses_own_answers_are_found_however_many_there_are(desk):
    solution = (ROOT / "solutions" / LAB3.name / "transpose/naive.cu").read_text()
    texts = {f"s{n}": REFERENCE for n in range(7)} | {"sly": disguised(REFERENCE), "slow": solution}
    expected = {(who, "the reference") for who in texts if who != "slow"}
    assert pairs(desk, texts) == expected | {("slow", "the solution naive.cu")}


def test_a_file_that_much_of_the_class_copied_is_no_idiom(desk):
    texts = {f"s{n}": f"{SHUFFLES}int unused[] = {{{n}, {n}}};" for n in range(8)}
    assert {who for pair in pairs(desk, texts) for who in pair} == {*texts}


def test_an_earlier_terms_results_are_compared_with_and_remembered(desk):
    pairs(desk, {"old": SHUFFLES})
    earlier, desk.out = desk.out, desk.folder / "spring"
    found = {("new", f"old of {earlier}")}
    assert pairs(desk, {"new": disguised(SHUFFLES)}, "--earlier", earlier) == found
    assert pairs(desk, {"other": ANSWERS["through-scratch"]}) == found
