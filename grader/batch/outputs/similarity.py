"""Finds files like each other, like the course's own answers or like an earlier term's.

They are leads for a person to judge.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import replace
from pathlib import Path

from grader import settings
from grader.batch.outputs.likeness import Code, Match, match
from grader.batch.outputs.tables import safe_csv
from grader.batch.running.plan import Plan
from grader.batch.running.results import Task
from grader.batch.students.portfolios import Portfolio
from grader.course.lab import Exercise
from grader.text import as_unicode

# Of the code that neither the skeleton nor much of the class has.
LEAST_IN_COMMON, LEAST_SHARE = 50, 0.6
# Of all but the skeleton. Below this length, honest answers are often the same.
LEAST_FOR_A_COPY, SHARE_OF_A_COPY = 200, 0.9

# Two owners, and where their files match, by exercise.
Pair = tuple[tuple[str, str], dict[str, Match]]


def similar_pairs(
    plan: Plan, portfolios: Sequence[Portfolio], earlier: Sequence[Path]
) -> list[Pair]:
    """Return the pairs, those with most in common first. Members of one group are not a pair."""
    groups = {each.student.id: each.group for each in portfolios if each.group}

    def are_apart(one: Code, other: Code) -> bool:
        return one.owner not in groups or groups[one.owner] != groups.get(other.owner)

    found: dict[tuple[str, str], dict[str, Match]] = defaultdict(dict)
    for exercise in (each for each in plan.exercises if each.has_code):
        theirs = _of_students(plan, exercise, portfolios)
        for each in _matches(
            plan, exercise, theirs, _of_earlier_terms(exercise, earlier), are_apart
        ):
            found[each.codes[0].owner, each.codes[1].owner].setdefault(exercise.id, each)
    return sorted(found.items(), key=lambda pair: -sum(each.length for each in pair[1].values()))


def similarity_table(pairs: Sequence[Pair]) -> str:
    rows = [
        [*who, exercise, f"{each.share:.2f}", each.length]
        for who, matches in pairs
        for exercise, each in matches.items()
    ]
    return safe_csv([["student", "other", "exercise", "share", "length"], *rows])


def _matches(
    plan: Plan,
    exercise: Exercise,
    students: Sequence[Code],
    earlier: Sequence[Code],
    are_apart: Callable[[Code, Code], bool],
) -> Iterator[Match]:
    lab = plan.lab
    handed_out = [
        lab.skeleton / exercise.file,
        *lab.skeleton.glob("*.*h"),
        *lab.interface.glob("*.*h"),
    ]
    skeleton = [_code("", [file]) for file in handed_out if file.is_file()]
    given = {each for code in skeleton for each in code.hashes}
    given_lines = {line for code in skeleton for line in code.lines}
    # What much of the class wrote is the exercise's idiom. Copies of one file count as one writer.
    writers = {code.hashes for code in [*students, *earlier]}
    counts = Counter(each for hashes in writers for each in hashes)
    usual = given | {each for each, count in counts.items() if count > max(5, len(writers) // 10)}
    own = {code: code.hashes - usual for code in [*students, *earlier]}
    published, others = _of_the_course(plan, exercise), [*earlier]
    for code in students:
        if copy := _copy_of(code, published, given, given_lines):
            yield copy
            continue
        candidates = [other for other in others if are_apart(code, other)]
        for other in (each for each in candidates if not own[code].isdisjoint(own[each])):
            alike = match(*_in_order(code, other, earlier), usual)
            if alike.length >= LEAST_IN_COMMON and alike.share >= LEAST_SHARE:
                yield alike
        # A file that many copied, each with small changes, looks like idiom above.
        if copy := _copy_of(code, candidates, given, given_lines):
            yield replace(copy, codes=_in_order(*copy.codes, earlier))
        others.append(code)


def _in_order(code: Code, other: Code, earlier: Sequence[Code]) -> tuple[Code, Code]:
    """A pair is named by a student of this class first, and in the class's order."""
    return (code, other) if other in earlier else (other, code)


def _copy_of(
    code: Code, originals: Sequence[Code], given: Set[int], given_lines: Set[str]
) -> Match | None:
    """Return the best match with an original that the code holds nearly whole."""
    copies = []
    for original in originals:
        wanted = original.hashes - given
        if 2 * len(wanted & code.hashes) <= len(wanted):  # a quick test, which most fail
            continue
        found, lines = match(code, original, given, original), original.lines - given_lines
        is_word_for_word = len(lines & code.lines) >= SHARE_OF_A_COPY * len(lines)
        least = LEAST_IN_COMMON if is_word_for_word else LEAST_FOR_A_COPY
        if found.share >= SHARE_OF_A_COPY and found.length >= least:
            copies.append(found)
    return max(copies, key=lambda each: (each.share, each.length), default=None)


def _of_students(plan: Plan, exercise: Exercise, portfolios: Sequence[Portfolio]) -> list[Code]:
    """Work that several share counts once."""
    owners: dict[Task, str] = {}
    for portfolio in sorted(portfolios, key=lambda each: (bool(each.shares), each.student.id)):
        if task := plan.task_of(portfolio, exercise):
            owners.setdefault(task, portfolio.student.id)
    return [_in_folder(owner, plan.results.file_of(task).parent) for task, owner in owners.items()]


def _of_the_course(plan: Plan, exercise: Exercise) -> list[Code]:
    lab, suffix = plan.lab, Path(exercise.file).suffix
    solutions = sorted((lab.solutions / exercise.id).glob(f"*{suffix}"))
    files = {"the reference": lab.reference / exercise.file}
    files |= {f"the solution {file.name}": file for file in solutions}
    return [_code(name, [file]) for name, file in files.items() if file.is_file()]


def _of_earlier_terms(exercise: Exercise, folders: Sequence[Path]) -> list[Code]:
    """Return every version that those batches graded."""
    return [
        _in_folder(f"{file.parents[2].name} of {settings.shown(folder)}", file.parent)
        for folder in folders
        for file in sorted(folder.glob(f"students/*/files/{exercise.id}-*/{exercise.file}"))
    ]


def _in_folder(owner: str, folder: Path) -> Code:
    return _code(owner, sorted(filter(Path.is_file, folder.rglob("*"))))


def _code(owner: str, files: Sequence[Path]) -> Code:
    return Code(owner, "\n".join(as_unicode(file.read_bytes()) for file in files))
