"""The one reader of submissions: which file answers an exercise, and what is refused."""

import io
import os
import stat
import tarfile
import zipfile

import pytest
from archives import save, tarred, zipped
from hypothesis import given, settings
from hypothesis import strategies as st
from support import LAB3

from grader.course.catalogue import find_lab
from grader.course.lab import load_lab
from grader.errors import InputError
from grader.submission import tree
from grader.submission.choosing import choose
from grader.submission.files import MAX_FILE_BYTES, SubmittedFile, UnreadableError
from grader.submission.reading import open_submission
from grader.submission.unpacking import unpack
from grader.toolchain.staging import stage

LAB, T = load_lab(LAB3), "transpose.cu"
WORK, OTHER = "void transpose(float*) {} // mine\n", "void transpose(float*) {} // other\n"
SKELETON = (LAB.skeleton / T).read_text()


@pytest.fixture
def found(tmp_path, monkeypatch):
    """The name and the text of what `grader run` takes for transpose, from a folder of files."""
    monkeypatch.chdir(tmp_path)

    def find(files, path="work", only=("transpose",)):
        for name, content in files.items():
            os.utime(save(tmp_path / "work" / name, content), (1, 1))
        with open_submission(LAB, tmp_path / path, only) as submission:
            file = submission.files["transpose"]
            return file.shown.removeprefix("work/"), file.read()

    return find


@pytest.mark.parametrize(
    ("files", "chosen"),
    [
        ({T: WORK, "transpose (1).cu": OTHER, "Transpose.cu": OTHER, f"old/{T}": OTHER}, T),
        ({T: SKELETON, "transpose (1).cu": WORK}, "transpose (1).cu"),
        ({"TRANSPOSE.CU": WORK, f"{T}~": OTHER, f"._{T}": OTHER}, "TRANSPOSE.CU"),
        ({"transpose-0b5c1f9e-1111-4222-8333-123456789abc.cu": WORK}, None),
        ({"a/b/transpose (2).cu": WORK, f".git/{T}": OTHER, f"__MACOSX/{T}": OTHER}, None),
        (
            {"a.zip": zipped({"in.tar.gz": tarred({"z.zip": zipped({T: WORK})})})},
            f"a.zip/in.tar.gz/z.zip/{T}",
        ),
        ({"really a tarball.zip": tarred({T: WORK}, "w:xz")}, f"really a tarball.zip/{T}"),
        ({"a.ZIP": zipped({f"lab3\\{T}": WORK})}, f"a.ZIP/lab3/{T}"),
        ({T: WORK, "a.zip": zipped({T: WORK.replace("\n", "\r\n")})}, T),
        ({T: WORK, "data.zip": zipped({f"{n}.o": "" for n in range(10_001)})}, T),
        ({T: WORK, "transpose_v2.cu": OTHER}, T),
        (
            {"ada_lab3_transpose_final.cu": WORK, "transpose_notes.txt": "transpose(a) is slow"},
            None,
        ),
        ({"transpose.cu.txt": WORK}, None),
        ({"kernel.cu": WORK, T: SKELETON, "main.cu": "int main() { transpose(0); }"}, None),
        ({T: WORK.encode("utf-16")}, None),
    ],
    ids=lambda value: " ".join(value) if isinstance(value, dict) else "",
)
def test_what_students_really_hand_in(found, files, chosen):
    assert found(files) == (chosen or next(iter(files)), WORK)


@pytest.mark.parametrize(
    "files",
    [
        {"transpose-1.cu": WORK, "transpose-2.cu": OTHER},
        {f"a/{T}": WORK, f"b/{T}": OTHER},
        {"a.zip": zipped({f"v1/{T}": WORK, f"v2/{T}": OTHER})},
        {T: WORK, "a.zip": zipped({T: OTHER})},
    ],
)
def test_two_candidates_are_never_guessed_between(found, files):
    with pytest.raises(InputError, match=f"more than one file could be {T}: .*, "):
        found(files)


def test_a_file_that_was_edited_after_it_was_packed_is_the_one(found, tmp_path):
    save(tmp_path / "work" / T, WORK)
    assert found({"lab3.zip": zipped({T: OTHER})}) == (T, WORK)


def test_what_was_passed_over_is_reported(found, capsys):
    found({T: WORK, "transpose (1).cu": OTHER})
    assert "graded transpose.cu and passed over transpose (1).cu" in capsys.readouterr().err


def test_a_single_file_is_known_by_its_name_or_by_only(found):
    assert found({T: WORK, "attempt7": OTHER}, f"work/{T}", []) == (T, WORK)
    assert found({}, "work/attempt7") == ("attempt7", OTHER)


def test_a_file_that_could_answer_several_exercises_is_not_placed():
    lab, code = find_lab("lab4"), b"void matmul(float* a) {}"
    names = {"mine.cu": {"unplaced"}, "my_register_tiles.cu": {"chosen", "missing"}}
    for name, statuses in names.items():
        files = unpack(lab, [tree.File(name, lambda: io.BytesIO(code))])
        assert {
            choose(lab, each, files).status for each in lab.select(["tiled", "register_tiles"])
        } == statuses


def test_a_header_that_the_lms_renamed_is_found(tmp_path):
    save(tmp_path / "transpose-1.cu", '#include "util.h"\n'.encode("utf-16"))
    save(tmp_path / "Util-2.h", WORK)
    with open_submission(LAB, tmp_path, ["transpose"]) as submission:
        assert WORK in stage(LAB, submission.files["transpose"], T).sources().values()


@pytest.mark.parametrize("is_copy", [True, False])
def test_only_an_edited_copy_of_our_header_is_ignored(tmp_path, is_copy):
    ours = (LAB.interface / "mixers.cuh").read_bytes()
    edited = ours.replace(b"#pragma once", b"")
    save(tmp_path / "mixers.cuh", (edited if is_copy else ours) + b"int their_line;\n")
    file = SubmittedFile.at(save(tmp_path / "divergence.cu", '#include "mixers.cuh"\n'))
    sources = "".join(stage(LAB, file, "divergence.cu").sources().values())
    assert ("their_line" in sources) != is_copy


def test_a_link_is_followed_only_within_the_folder(found, tmp_path):
    link = save(tmp_path / "work/attempt7", WORK).with_name(T)
    link.symlink_to("attempt7")
    assert found({}) == (T, WORK)
    link.unlink()
    link.symlink_to(save(tmp_path / "planted.cu", WORK))
    with pytest.raises(InputError, match="leads out of the folder"):
        found({})


def zip_link():
    member = zipfile.ZipInfo(T)
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return zipped({member: "elsewhere"})


def tar_link():
    member = tarfile.TarInfo(T)
    member.type, member.linkname = tarfile.SYMTYPE, "elsewhere"
    return tarred({member: ""})


def nested(depth):
    return zipped({"in.zip": nested(depth - 1)} if depth else {T: WORK})


REFUSED = {
    "leads out of the archive": lambda: zipped({f"../{T}": WORK}),
    "leads out": lambda: zipped({f"..\\{T}": WORK}),
    "its path leads out": lambda: tarred({f"/{T}": WORK}),
    "it is a link": zip_link,
    "is a link": tar_link,
    "cut short": lambda: zipped({T: WORK})[:40],
    "not a zip or a tarball": lambda: b"",
    "inside 3 other archives": lambda: nested(3),
    "over 16 folders deep": lambda: zipped({"a/" * 5000 + T: WORK}),
    "over 10,000 files": lambda: zipped({T: WORK} | {f"{n}.o": "" for n in range(10_001)}),
    "list over 50,000 files": lambda: zipped({f".git/{n}": "" for n in range(50_001)}),
    "over 50 archives": lambda: zipped({f"{n}.zip": zipped({}) for n in range(51)}),
    "over 20 MiB of source": lambda: zipped(
        {T: WORK} | {f"z{n}.h": bytes(1 << 20) for n in range(21)}
    ),
    "over 200 MiB once unpacked": lambda: tarred({"a": bytes(1 << 20)}) * 201,
    "holds none of": lambda: zipped({"notes.pdf": ""}),
}


@pytest.mark.parametrize("reason", REFUSED)
def test_a_bad_archive_is_refused_with_its_reason(found, reason):
    with pytest.raises(InputError, match=reason):
        found({"a.zip": REFUSED[reason]()}, "work/a.zip")


@settings(max_examples=300)
@given(st.sampled_from(["zip", "w", "w:gz", "w:bz2", "w:xz"]), st.data())
def test_no_damage_to_an_archive_raises(form, data):
    files = {f"a/{T}": WORK * 20, "b.h": OTHER}
    content = bytearray(zipped(files) if form == "zip" else tarred(files, form))
    for _ in range(3):
        at = data.draw(st.integers(0, min(len(content), 1500) - 1))
        content[at] = data.draw(st.integers(0, 255))
    found = unpack(LAB, [tree.File("a.zip", lambda: io.BytesIO(content))])
    assert "a.zip" in found.archive_hashes or found.problems


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"\x7fELF\0\0", "not plain text"), (b" " * (MAX_FILE_BYTES + 1), "1 MiB")],
    ids=["binary", "large"],
)
def test_unreadable_file_names_its_cause(tmp_path, content, message):
    with pytest.raises(UnreadableError, match=message):
        SubmittedFile.at(save(tmp_path / "a.cu", content)).read()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_is_the_same_however_it_was_saved(tmp_path, encoding):
    text = "// Núñez, O’Brien: 4 × 2\n"
    assert SubmittedFile.at(save(tmp_path / "a.cu", text.encode(encoding))).read() == text
