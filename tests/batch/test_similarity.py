import csv
import re

from support import LAB3, ROOT

from grader.batch.downloads.handin import Person
from grader.batch.overrides import Override
from grader.batch.plan import Plan
from grader.batch.similarity import write_similarity
from grader.batch.store import Chosen, Conditions, Store, Student
from grader.course.lab import load_lab

LAB = load_lab(LAB3)
SKELETON = (LAB.skeleton / "transpose.cu").read_bytes()
ANSWERS = ROOT / "tests/end_to_end/transposes"


def pairs(tmp_path, texts, overrides=()):
    store, students = Store(tmp_path), []
    for who, text in texts.items():
        chosen = Chosen(
            "", store.keep_files(who, "transpose", {"transpose.cu": text}), {"transpose.cu": ""}
        )
        students.append(Student(Person(who, "<b>"), files={"transpose": chosen}))
    write_similarity(Plan(LAB, LAB.exercises, store, 1, Conditions("13")), students, overrides)
    assert "<b> (" not in (tmp_path / "similarity.html").read_text()
    with (tmp_path / "similarity.csv").open() as file:
        return [(row["student"], row["other"]) for row in csv.DictReader(file)]


def test_a_disguised_copy_is_found_and_other_answers_and_skeletons_are_not(tmp_path):
    texts = {file.stem: file.read_bytes() for file in sorted(ANSWERS.glob("*.cu"))}
    renamed = re.sub(rb"\b(rows|cols|in|out)\b", rb"my_\1", texts["warp-shuffles"])
    texts |= {"copier": b"// Jos\xe9's own\r\n" + renamed.replace(b"\n", b"\r\n\r\n")}
    texts |= {"idle": SKELETON, "idler": SKELETON, "empty": b""}
    assert pairs(tmp_path, texts) == [("warp-shuffles", "copier")]


def test_a_group_is_not_a_pair(tmp_path):
    texts = dict.fromkeys("abc", (ANSWERS / "warp-shuffles.cu").read_bytes())
    group = [Override("", who, "red", "", None, "", "") for who in "ab"]
    assert pairs(tmp_path, texts, group) == [("a", "c"), ("b", "c")]
