"""Kinds of operand, and seeded cases that mix their edge values with random ones."""

import itertools
import math
import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random

WARP = 32
_FLOAT_CODES = {16: "<e", 32: "<f", 64: "<d"}
_FRACTION_BITS = {16: 10, 32: 23, 64: 52}


@dataclass(frozen=True)
class Kind:
    c_type: str
    bits: int
    edges: Sequence[int]  # crossed with the other sources' edges
    draw: Callable[[Random], int]
    lone_edges: Sequence[int] = ()  # added where it is the only source
    same_across_warp: bool = False


def float_bits(value: float, bits: int) -> int:
    return int.from_bytes(struct.pack(_FLOAT_CODES[bits], value), "little")


def float_value(word: int, bits: int) -> float:
    return float(struct.unpack(_FLOAT_CODES[bits], word.to_bytes(bits // 8, "little"))[0])


def _below(rng: Random, limit: int) -> int:
    """Python promises a repeatable sequence for `random()` alone, so all draws go through it."""
    word = int(rng.random() * 2**32) << 32 | int(rng.random() * 2**32)
    return word % limit


def _integers(bits: int) -> Kind:
    size, top = 1 << bits, 1 << (bits - 1)
    half = 1 << (bits // 2)
    edges = [0, 1, 2, 7, -1, -2, top, top - 1, top + 1, half, half - 1, half // 2, 0x80, 0x7F]
    edges += [0x807F_FF01_7F80_01FF, 0x0080_0000]
    powers = [(1 << n) + step for n in (7, 8, 11, 15, 16, 24, 31, 32, 53) for step in (-1, 0, 1)]
    ties = [
        (1 << n) + (odd << (n - p)) for p, n in ((11, 14), (24, 30), (53, 62)) for odd in (1, 3)
    ]
    lone = [sign * value for value in [*powers, *ties, 65519, 65520] for sign in (1, -1)]

    def draw(rng: Random) -> int:
        value = _below(rng, size) >> (_below(rng, bits) * _below(rng, 2))
        return -value % size if _below(rng, 3) == 0 else value

    return Kind(f"u{bits}", bits, [e % size for e in edges], draw, [e % size for e in lone])


def _floats(c_type: str, bits: int) -> Kind:
    fraction = _FRACTION_BITS[bits]
    sign, normal = 1 << (bits - 1), 1 << fraction
    one, infinity = float_bits(1, bits), float_bits(math.inf, bits)
    signed = [0, 1, normal, one, infinity - 1, infinity]
    edges = [*signed, *(sign | e for e in signed), normal - 1, normal + 1, one - 1, one + 1]
    edges += [float_bits(value, bits) for value in (0.5, -3, 2.0 ** -(fraction + 1))]
    edges += [infinity | normal // 2 | 5, sign | infinity | normal // 8 | 3]

    limits = [2.0**n for n in (7, 8, 15, 16, 31, 32, 63, 64, 126, -14, -24, -25, -126, -149, -150)]
    values = [0.5, 1.5, 2.5, 127.5, 255.5, 65520, 2**31 - 0.5, 2**128 - 2**103, *limits]
    largest = float_value(infinity - 1, bits)
    near = [float_bits(v, bits) + step for v in values if v < largest for step in (-1, 0, 1)]
    lone = [word | negative for word in near if word > 0 for negative in (0, sign)]

    def draw(rng: Random) -> int:
        word = _below(rng, 1 << bits)
        if _below(rng, 4) == 0:
            return word
        if _below(rng, 3) == 0:  # short fractions give exact results and ties
            word &= -1 << _below(rng, fraction)
        spread = (3, 12, min(40, fraction + 4))[_below(rng, 3)]
        return word & (sign | normal - 1) | one + (_below(rng, 2 * spread) - spread) * normal

    return Kind(c_type, bits, edges, draw, lone)


def _within(base: Kind, limit: float) -> Kind:
    """Floats of modest size, with the zeros, infinities and NaNs."""
    edges = [e for e in base.edges if not limit < abs(float_value(e, base.bits)) < math.inf]

    def draw(rng: Random) -> int:
        return float_bits((2 * rng.random() - 1) * limit, base.bits)

    return Kind(base.c_type, base.bits, edges, draw)


def _pairs(half: Kind) -> Kind:
    edges = [low | high << 16 for low, high in zip(half.edges, half.edges[::-1], strict=True)]
    return Kind("u32", 32, edges, lambda rng: half.draw(rng) | half.draw(rng) << 16)


def _upper_halves(single: Kind) -> Kind:
    """A bfloat16 is the upper half of a float."""
    edges = [e >> 16 for e in single.edges] + [1, 0x8001, 0x3F81]
    lone = sorted({e >> 16 for e in single.lone_edges})
    return Kind("u16", 16, edges, lambda rng: single.draw(rng) >> 16, lone)


def _small(limit: int, edges: Sequence[int]) -> Kind:
    return Kind("u32", 32, [e % 2**32 for e in edges], lambda rng: _below(rng, limit))


_F16, _F32, _F64 = _floats("u16", 16), _floats("float", 32), _floats("double", 64)

KINDS = {
    "b16": _integers(16),
    "b32": _integers(32),
    "b64": _integers(64),
    "f16": _F16,
    "f16x2": _pairs(_F16),
    "bf16": _upper_halves(_F32),
    "bf16x2": _pairs(_upper_halves(_F32)),
    "f32": _F32,
    "f64": _F64,
    "angle": _within(_F32, math.pi),
    "modest32": _within(_F32, 8),
    "modest64": _within(_F64, 8),
    "pred": _small(2, [0, 1]),
    "few": _small(4, [0, 1]),
    "lane": _small(32, [0, 1, 16, 31]),
    "byte": _small(70, [0, 1, 8, 31, 32, 33, 63, 64, 255]),
    "count": _small(70, [0, 1, 15, 16, 31, 32, 33, 63, 64, 65, 255, 256, 257, 65537, 2**31, -1]),
    "offset": Kind("s32", 32, [0, 1, 2**32 - 1], lambda rng: (_below(rng, 41) - 20) % 2**32),
    "mask": Kind("u32", 32, [2**32 - 1], lambda rng: _below(rng, 2**32), same_across_warp=True),
}


def _random_row(rng: Random, kinds: Sequence[Kind]) -> tuple[int, ...]:
    row = [kind.draw(rng) for kind in kinds]
    # Equal, neighbouring and opposite operands test comparison and cancellation.
    if len(kinds) > 1 and kinds[0] is kinds[1] and kinds[0].lone_edges and _below(rng, 4) == 0:
        row[1] = row[0] ^ _below(rng, 3) ^ _below(rng, 2) << (kinds[0].bits - 1)
    return tuple(row)


@cache
def cases_for(sources: tuple[str, ...], seed: int, scale: int) -> list[tuple[int, ...]]:
    """A row of operands for each thread, in whole blocks."""
    rng = Random(f"{seed} {' '.join(sources)}")
    kinds = [KINDS[source] for source in sources]
    if len(kinds) == 1:
        count = 384 * scale
        rows: list[tuple[int, ...]] = [(e,) for e in (*kinds[0].edges, *kinds[0].lone_edges)]
    else:
        count = 640 * scale
        crossed = itertools.product(*(kind.edges for kind in kinds))
        rows = sorted(crossed, key=lambda _: rng.random())[: count * 7 // 10]
        rows.sort()
    rows += [_random_row(rng, kinds) for _ in range(count - len(rows))]
    return [
        tuple(rows[i - i % WARP if k.same_across_warp else i][j] for j, k in enumerate(kinds))
        for i in range(count)
    ]
