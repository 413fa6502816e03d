"""A form is one instruction or library call, with how closely its results must agree."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .operands import KINDS, float_value

SOURCE_NAMES = "abcde"
_CONSTRAINTS = {"u16": "h", "u32": "r", "s32": "r", "u64": "l", "float": "f", "double": "d"}


@dataclass(frozen=True)
class Tolerance:
    """Either bound may be met. Infinities, NaNs and the sign of zero are exact."""

    ulps: int = 0
    absolute: float = 0
    any_nan: bool = False

    def accepts(self, expected: int, actual: int, bits: int) -> bool:
        if expected == actual or self == EXACT:
            return expected == actual
        x, y = float_value(expected, bits), float_value(actual, bits)
        if math.isnan(x) and math.isnan(y):
            return self.any_nan
        if not math.isfinite(x) or not math.isfinite(y) or x == y:
            return False
        return abs(expected - actual) <= self.ulps or abs(x - y) <= self.absolute


EXACT = Tolerance()


@dataclass(frozen=True)
class Form:
    name: str
    result: str
    sources: tuple[str, ...]
    body: str  # C++ that declares `r`, from sources named a, b, c...
    tolerance: Tolerance = EXACT

    @property
    def result_bits(self) -> int:
        return KINDS[self.result].bits

    def agrees(self, expected: int, actual: int) -> bool:
        bits = 16 if self.result.endswith("f16x2") else self.result_bits
        mask = (1 << bits) - 1
        return all(
            self.tolerance.accepts(expected >> shift & mask, actual >> shift & mask, bits)
            for shift in range(0, self.result_bits, bits)
        )


def kind_of(name: str) -> str:
    """Integer types of one width share their operands, and bytes sit in 16-bit registers."""
    return name if name in KINDS else f"b{max(16, int(name[1:]))}"


def spellings(*parts: str) -> Iterator[str]:
    """Every opcode that takes one choice from each part; the choice `-` is no modifier."""
    for choice in itertools.product(*(part.split() for part in parts)):
        yield ".".join(word for word in choice if word != "-")


def assembly(
    name: str, code: str, result: str, sources: Sequence[str], tolerance: Tolerance = EXACT
) -> Form:
    """Inline PTX in which %0 is the result and %1 onwards the sources."""
    result, kinds = kind_of(result), tuple(map(kind_of, sources))
    inputs = ", ".join(
        f'"{_CONSTRAINTS[KINDS[kind].c_type]}"({variable})'
        for kind, variable in zip(kinds, SOURCE_NAMES, strict=False)
    )
    c_type = KINDS[result].c_type
    body = f'{c_type} r; asm volatile("{{ {code} }}" : "={_CONSTRAINTS[c_type]}"(r) : {inputs});'
    return Form(name, result, kinds, body, tolerance)


def ptx(opcode: str, result: str, sources: Sequence[str], tolerance: Tolerance = EXACT) -> Form:
    """One instruction. A result of `p|q` gives p in bit 0 and q in bit 1."""
    before, operands = "", []
    for position, source in enumerate(sources, 1):
        operands.append(f"s{position}" if source == "pred" else f"%{position}")
        if source == "pred":
            before += f".reg .pred s{position}; setp.ne.u32 s{position}, %{position}, 0; "
    if result not in ("pred", "p|q"):
        code = f"{before}{opcode} %0, {', '.join(operands)};"
        return assembly(opcode, code, result, sources, tolerance)
    target = "p" if result == "pred" else result
    code = (
        f"{before}.reg .pred p, q; {opcode} {target}, {', '.join(operands)}; selp.u32 %0, 1, 0, p;"
    )
    if result == "pred":
        return assembly(opcode, code, "b32", sources)
    return assembly(f"{opcode} p|q", code + " @q add.u32 %0, %0, 2;", "b32", sources)


def call(
    expression: str, result: str, sources: Sequence[str], tolerance: Tolerance = EXACT
) -> Form:
    """A C++ expression."""
    kinds = tuple(map(kind_of, sources))
    name = f"{expression} on {' '.join(kinds)}"
    return Form(name, kind_of(result), kinds, f"const auto r = {expression};", tolerance)
