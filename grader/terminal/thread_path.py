"""Shows one thread's path: each line, with what it read, tested and wrote."""

from collections.abc import Iterator, Mapping, Sequence

from grader.report.replay import Access, EffectKind, PathStep, StepKind
from grader.terminal.page import Page, shorten

MOST_TURNS = 8  # of a loop that is shown whole
FIRST_TURNS, LAST_TURNS = 4, 2  # of a longer one
FIRST_STEPS, LAST_STEPS = 150, 50  # of a path that is long even so
MOST_VALUES = 24  # in one list


class PathWriter:
    def __init__(self, page: Page, sources: Mapping[str, str], *, all_turns: bool) -> None:
        self._page = page
        self._lines = {file: text.split("\n") for file, text in sources.items()}
        self._all_turns = all_turns
        self._last: PathStep | None = None
        self._gutter = ""
        self.has_left_out = False

    def show(self, path: Sequence[PathStep]) -> None:
        digits = max((len(str(step.place.line)) for step in path), default=0)
        self._gutter = f"  {'':{digits}} | "
        for item in self._without_middle([*self._abridged(path, 0)]):
            if isinstance(item, str):
                self.has_left_out = True
                self._remark(item)
            else:
                self._show_step(item)

    def _without_middle(self, items: list[PathStep | str]) -> list[PathStep | str]:
        middle = items[FIRST_STEPS:-LAST_STEPS]
        if len(middle) < LAST_STEPS or self._all_turns:
            return items
        faults = [each for each in middle if isinstance(each, PathStep) and _has_fault(each)][:1]
        gaps = ["... more steps ..."]
        return [*items[:FIRST_STEPS], *gaps, *faults, *gaps * len(faults), *items[-LAST_STEPS:]]

    def _abridged(self, steps: Sequence[PathStep], depth: int) -> Iterator[PathStep | str]:
        """Put a remark in the place of a long loop's middle turns.

        The steps are all in the same turn of their `depth` outermost loops.
        """
        turns: list[list[PathStep]] = []  # of the loop that is being gathered
        for step in steps:
            own = step.turns[depth] if len(step.turns) > depth else None
            last = turns[-1][0].turns[depth] if turns else None
            if last and not (own and own[0] == last[0] and own[1] >= last[1]):
                yield from self._abridged_loop(turns, depth)
                turns, last = [], None
            if own is None:
                yield step
            elif own == last:
                turns[-1].append(step)
            else:
                turns.append([step])
        yield from self._abridged_loop(turns, depth)

    def _abridged_loop(
        self, turns: Sequence[Sequence[PathStep]], depth: int
    ) -> Iterator[PathStep | str]:
        is_long = len(turns) > MOST_TURNS and not self._all_turns
        middle = range(FIRST_TURNS, len(turns) - LAST_TURNS) if is_long else range(0)
        # The first turn to go wrong is the one that the reader is looking for.
        faulty = next((at for at in middle if any(map(_has_fault, turns[at]))), None)
        left_out_from = None
        for at, turn in enumerate(turns):
            line, number = turn[0].turns[depth]
            if at in middle and at != faulty:
                left_out_from = left_out_from or number
                continue
            if left_out_from:
                span = f"{left_out_from:,} to {number - 1:,}"
                yield f"... turns {span} of the loop at line {line} ..."
                left_out_from = None
            yield from self._abridged(turn, depth + 1)

    def _show_step(self, step: PathStep) -> None:
        last, self._last = self._last, step
        if step.kind == StepKind.FOLD:
            self._remark(f"... {step.folded_turns:,} turns are folded ...")
            self._show_values("leaves", step.of_kind(EffectKind.WRITE))
            return
        file, number = step.place.file or "", step.place.line or 0
        if last is None or last.place.file != file:
            self._page.line((f"  {file}", "dim"))
        code = "".join(self._lines.get(file, [])[number - 1 : number]).strip().expandtabs(2)
        if not step.accesses and step.kind == StepKind.LINE and not code.strip("{} "):
            self._last = last
            return
        margin = f"  {number:{len(self._gutter) - 5}} | "
        is_new_turn = step.turns and (last is None or step.turns != last.turns[: len(step.turns)])
        turn = f"   turn {step.turns[-1][1]:,}" if is_new_turn and not _ends_loop(step) else ""
        self._page.line((margin, "dim"), shorten(code, 2 * self._page.width), (turn, "magenta"))
        # What leads up to the line's last test comes before it, and the rest after.
        tests, reads = step.of_kind(EffectKind.TEST), _reads_worth_showing(step)
        split = tests[-1].number if tests else -1
        for is_before in (True, False):
            for verb, accesses, style in [
                ("reads ", reads, ""),
                ("writes", step.of_kind(EffectKind.WRITE), "cyan"),
            ]:
                self._show_values(
                    verb, [each for each in accesses if (each.number < split) == is_before], style
                )
            if is_before:
                self._show_list("finds ", [f"{each.name} is {each.value}" for each in tests], "")
        if step.kind == StepKind.BARRIER:
            self._show_list("waits ", ["for the other threads"], "")

    def _show_values(self, verb: str, accesses: Sequence[Access], style: str = "") -> None:
        by_name = {each.name: each for each in accesses}
        is_bad = any(each.is_bad for each in accesses)
        self._show_list(verb, [*map(_fact, by_name.values())], "red" if is_bad else style)

    def _show_list(self, verb: str, facts: Sequence[str], style: str) -> None:
        if len(facts) > MOST_VALUES and not self._all_turns:
            self.has_left_out = True
            facts = [*facts[:MOST_VALUES], f"and {len(facts) - MOST_VALUES} more"]
        lead, row = f"{self._gutter}  {verb} ", ""
        for fact in facts:
            if row and len(lead + row + fact) + 3 > self._page.width:
                self._page.line((lead, "dim"), (f"{row},", style))
                lead, row = f"{self._gutter}  {'':{len(verb)}} ", ""
            row = f"{row}, {fact}" if row else fact
        if row:
            self._page.line((lead, "dim"), (row, style))

    def _remark(self, words: str) -> None:
        self._page.line((self._gutter, "dim"), (words, "magenta"))


def _ends_loop(step: PathStep) -> bool:
    """A loop's last turn may be no more than the test that ends it."""
    last = step.accesses[-1] if step.accesses else None
    is_false_test = (
        last is not None and last.effect.kind == EffectKind.TEST and last.value == "false"
    )
    return is_false_test and step.place.line == step.turns[-1][0]


def _has_fault(step: PathStep) -> bool:
    return step.kind == StepKind.FAULT or any(each.is_bad for each in step.accesses)


def _reads_worth_showing(step: PathStep) -> list[Access]:
    """Leave out what the line has just written, and the counter that it only steps on."""
    writes = step.of_kind(EffectKind.WRITE)
    counters = {each.name for each in writes if each.counts_turns}
    tested = [use for test in step.of_kind(EffectKind.TEST) for use in test.uses]
    reads = step.of_kind(EffectKind.READ)
    return [
        each
        for each in reads
        if each.source not in writes and (each.name not in counters or each in tested)
    ]


def _fact(access: Access) -> str:
    name, own = access.name, access.own_name
    if name.partition("[")[2] != own.partition("[")[2]:
        name += f" ({own})"
    if access.is_bad and access.value in ("unset", "out of bounds", "absent"):
        return f"{name} is {access.value}"
    return f"{name} = {access.value}" + " out of bounds" * access.is_bad
