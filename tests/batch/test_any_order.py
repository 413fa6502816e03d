"""Any order and repetition of downloads, regrades and kills gives the same marks."""

import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest
from desk import Desk, G, T, work
from hypothesis import given, settings
from hypothesis import strategies as st

from grader import saving

LOGINS = {"1": "alpha", "2": "beta", "3": "gamma"}
DAYS = range(1, 5)


class Killed(BaseException):
    pass


@st.composite
def terms(draw):
    """On each day a download comes, from Canvas or by email, with new versions of some files."""
    files = st.tuples(st.sampled_from([*LOGINS]), st.sampled_from([T, G]))
    shares = st.dictionaries(files, st.sampled_from([0, 0.5, 1]), min_size=1, max_size=4)
    downloads = {day: (draw(st.booleans()) and day > 1, draw(shares)) for day in DAYS}
    day = st.sampled_from(DAYS)
    extras = st.one_of(
        st.tuples(st.just("download"), day),
        st.tuples(st.just("regrade"), day, st.sampled_from([*LOGINS]), st.sampled_from([T, G])),
        st.tuples(st.just("kill"), day, st.integers(0, 30)),
    )
    steps = [("download", day) for day in DAYS] + draw(st.lists(extras, min_size=2, max_size=5))
    return downloads, draw(st.permutations(steps))


def saved(desk, day, by_email, shares):
    texts = {key: work(share, f"on day {day}") for key, share in shares.items()}
    if by_email:
        return desk.tree(
            f"email{day}",
            {f"{LOGINS[who]}/{name}": text for (who, name), text in texts.items()},
            day,
        )
    files = {
        f"s_{who}_{day}{at}_{name}": text for at, ((who, name), text) in enumerate(texts.items())
    }
    return desk.zip(f"canvas{day}.zip", files, day)


def expected_marks(downloads):
    """The newest version counts. Canvas's is in doubt if it follows an email's, or a doubt."""
    newest = {}
    for by_email, shares in downloads.values():
        for key, share in shares.items():
            follows_email = not by_email and newest.get(key, (False,))[0]
            newest[key] = by_email, None if follows_email else share
    marks = {}
    for who in sorted({who for who, _ in newest}):
        points = [
            (newest.get((who, name), (False, 0))[1], most) for name, most in ((T, 10), (G, 6))
        ]
        is_held = any(share is None for share, _ in points)
        marks[who] = "ambiguous" if is_held else sum(share * most for share, most in points)
    return marks


def killed_at(desk, write, words):
    """The run ends just before it would write its file of this number, and writes no other."""
    writes, real = count(), saving._draft

    def draft(*arguments):
        if next(writes) >= write:
            raise Killed
        return real(*arguments)

    with pytest.MonkeyPatch.context() as patch, suppress(Killed):
        patch.setattr(saving, "_draft", draft)
        patch.setattr("threading.excepthook", lambda _: None)
        desk.batch(*words)


@settings(max_examples=15)
@given(terms())
def test_the_marks_depend_only_on_what_was_handed_in(term):
    downloads, steps = term
    with tempfile.TemporaryDirectory() as scratch, pytest.MonkeyPatch.context() as patch:
        desk = Desk(Path(scratch), patch)
        paths, book = {day: saved(desk, day, *each) for day, each in downloads.items()}, desk.book()
        for kind, day, *details in steps:
            if kind == "kill":
                killed_at(desk, details[0], [paths[day], *book])
            elif kind == "regrade":
                desk.batch(paths[day], *book, "--student", LOGINS[details[0]], "--only", details[1])
            else:
                assert desk.batch(paths[day], *book).status in (0, 1)
        desk.batch()
        marks = expected_marks(downloads)
        assert desk.marks() == marks
        scores = [marks.get(who) for who in LOGINS]
        assert desk.cells() == [
            f"{each:.2f}" if isinstance(each, float | int) else "" for each in scores
        ]
        last_listed = {row["student"]: row["to"] for row in desk.table("changes.csv")}
        for who, mark in marks.items():
            assert last_listed.get(who, last_listed.get(LOGINS[who])) in (
                f"on hold ({mark})",
                f"{mark}".removesuffix(".0"),
            )
