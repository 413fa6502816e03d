"""Reads a recording: the path that one thread took, and what each of its steps did."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from grader.report.findings import Place
from grader.report.recording import Recording, SourceObject

WARP_SIZE = 32


class StepKind(IntEnum):
    LINE, BARRIER, FOLD, FAULT = range(4)


class EffectKind(IntEnum):
    READ, WRITE, TEST, ASIDE = range(4)


class Step(NamedTuple):
    kind: int
    warp: int
    lanes: int
    place: int
    call: int
    turns: int
    folded_turns: int


class Effect(NamedTuple):
    kind: int
    step: int
    lanes: int
    bad_lanes: int
    call: int
    names: int
    values: int
    cells: int
    origins: int
    formula: int
    uses: int


@dataclass(frozen=True)
class Access:
    """One lane's part in an effect."""

    replay: "Replay"
    number: int
    lane: int

    @property
    def effect(self) -> Effect:
        return self.replay.effects[self.number]

    @property
    def step(self) -> Step:
        return self.replay.steps[self.effect.step]

    @property
    def thread(self) -> int:
        return self.step.warp * WARP_SIZE + self.lane

    @property
    def name(self) -> str:
        """As its line spells it. That of a test is the condition."""
        if self.effect.kind == EffectKind.TEST:
            return self.formula([use.name for use in self.uses])
        return self._entry(self.effect.names)

    @property
    def value(self) -> str:
        return self._entry(self.effect.values)

    @property
    def is_bad(self) -> bool:
        return bool(self.effect.bad_lanes >> self.lane & 1)

    @property
    def cell(self) -> list[int] | None:
        number = self._entry(self.effect.cells)
        return self.replay.cells[int(number)] if number else None

    @property
    def holder(self) -> SourceObject | None:
        return self.replay.recording.objects[self.cell[0]] if self.cell else None

    @property
    def own_name(self) -> str:
        """The name of the cell itself, whichever pointer reached it."""
        return self.replay.texts[self.cell[2]] if self.cell else self.name

    @property
    def origin(self) -> str:
        return self._entry(self.effect.origins)

    @property
    def source(self) -> "Access | None":
        """The write in this recording that a read saw."""
        number, _, lane = self.origin.partition(".")
        return (
            Access(self.replay, int(number), int(lane or self.lane)) if number.isdecimal() else None
        )

    @property
    def uses(self) -> list["Access"]:
        numbers = self.replay.texts[self.effect.uses].split()
        return [Access(self.replay, int(number), self.lane) for number in numbers]

    @property
    def is_copy(self) -> bool:
        return self.replay.texts[self.effect.formula] == "{0}"

    @property
    def counts_turns(self) -> bool:
        """Whether this write is the likes of `++i`, on the line that tests `i` for a loop."""
        step, uses = self.step, self.uses
        turns = self.replay.turns_of(step)
        return bool(
            turns
            and turns[-1][0] == self.replay.recording.places[step.place].line
            and [use.cell for use in uses] == [self.cell]
            and (step.place, self.effect.cells) in self.replay.tested
        )

    def formula(self, fillings: Sequence[str]) -> str:
        return self.replay.texts[self.effect.formula].format(*fillings)

    def _entry(self, row: int) -> str:
        entries = self.replay.texts[row].split(";")
        return entries[self.lane if len(entries) > 1 else 0]


@dataclass
class PathStep:
    """A thread runs a line."""

    place: Place
    call: int
    turns: list[tuple[int, int]]  # the line and the turn of each loop, the outermost first
    kind: int = StepKind.LINE
    folded_turns: int = 0
    accesses: list[Access] = field(default_factory=list)

    def of_kind(self, kind: EffectKind) -> list[Access]:
        return [each for each in self.accesses if each.effect.kind == kind]

    def as_json(self) -> dict[str, object]:
        reads, writes, tests = map(
            self.of_kind, [EffectKind.READ, EffectKind.WRITE, EffectKind.TEST]
        )
        details: dict[str, object] = {
            "written": [*dict.fromkeys(each.name for each in writes)],
            "tests": {each.name: each.value == "true" for each in tests},
            "barrier": self.kind == StepKind.BARRIER,
            "folded_turns": self.folded_turns,
        }
        values = {each.name: each.value for each in [*reads, *writes]}
        located = {"file": self.place.file, "line": self.place.line, "values": values}
        return located | {key: value for key, value in details.items() if value}


class Replay:
    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self.texts = recording.texts.split("\n")
        self.cells = _table(recording.cells)
        self.steps = [Step(*row) for row in _table(recording.steps)]
        self.effects = [Effect(*row) for row in _table(recording.effects)]

    @cached_property
    def tested(self) -> set[tuple[int, int]]:
        """Each place of a condition, with each row of cells that it reads."""
        return {
            (self.steps[test.step].place, self.effects[int(use)].cells)
            for test in self.effects
            if test.kind == EffectKind.TEST
            for use in self.texts[test.uses].split()
        }

    def turns_of(self, step: Step) -> list[tuple[int, int]]:
        pairs = (word.partition(":") for word in self.texts[step.turns].split())
        return [(int(line), int(turn)) for line, _, turn in pairs]

    def path_of(self, thread: int) -> list[PathStep]:
        warp, lane = divmod(thread, WARP_SIZE)
        accesses = defaultdict(list)
        for number, effect in enumerate(self.effects):
            if effect.lanes >> lane & 1 and self.steps[effect.step].warp == warp:
                accesses[effect.step].append(Access(self, number, lane))
        path: list[PathStep] = []
        for number, step in enumerate(self.steps):
            if step.warp != warp or not step.lanes >> lane & 1:
                continue
            place = self.recording.places[step.place]
            own = PathStep(place, step.call, self.turns_of(step), step.kind, step.folded_turns)
            if path and _goes_on(path[-1], own):
                path[-1].kind = max(path[-1].kind, own.kind)
            else:
                path.append(own)
            path[-1].accesses += accesses[number]
        return path


def _goes_on(last: PathStep, step: PathStep) -> bool:
    """A warp takes a line in several steps where its lanes part, and a thread takes it in one."""
    is_same = (last.place, last.call, last.turns) == (step.place, step.call, step.turns)
    if StepKind.FOLD in (last.kind, step.kind):
        return is_same and last.kind == step.kind and not step.folded_turns
    return is_same and last.kind != StepKind.BARRIER


def _table(text: str) -> list[list[int]]:
    return [[*map(int, line.split())] for line in text.splitlines()]


def rank_of(position: Sequence[int], shape: Sequence[int]) -> int:
    """Return a thread's number within its block, or a block's within its grid."""
    return position[0] + shape[0] * (position[1] + shape[1] * position[2])


def position_of(rank: int, shape: Sequence[int]) -> list[int]:
    return [rank % shape[0], rank // shape[0] % shape[1], rank // shape[0] // shape[1]]
