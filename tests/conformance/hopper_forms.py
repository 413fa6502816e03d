"""Forms that need a newer card than a T4: small floats, packed integers and warp reductions."""

from collections.abc import Iterator

from .float_forms import FLOAT_RELATIONS, INTEGRAL, ROUNDINGS
from .form import Form, Tolerance, assembly, call, ptx, spellings
from .thread_forms import CELLS, atomic


def small_float_arithmetic() -> Iterator[Form]:
    for t in ("bf16", "bf16x2"):
        yield from (ptx(opcode, t, [t] * 2) for opcode in spellings("add sub mul", "- rn", t))
        yield from (ptx(opcode, t, [t] * 3) for opcode in spellings("fma.rn", "- relu", t))
        yield from (ptx(opcode, t, [t]) for opcode in spellings("abs neg", t))
        for opcode in spellings("ex2.approx.ftz tanh.approx", t):
            yield ptx(opcode, t, [t], Tolerance(ulps=2))
    for t in ("f16", "f16x2"):
        yield from (ptx(opcode, t, [t] * 3) for opcode in spellings("fma.rn", "- ftz", "relu", t))
    for t in ("f16", "f16x2", "bf16", "bf16x2", "f32"):
        ftz = "-" if t[0] == "b" else "- ftz"
        for opcode in spellings("min max", ftz, "- NaN", "- xorsign.abs", t):
            yield ptx(opcode, t, [t] * 2)


def small_float_comparisons() -> Iterator[Form]:
    for opcode in spellings("setp", FLOAT_RELATIONS, "bf16"):
        yield ptx(opcode, "pred", ["bf16"] * 2)
    yield ptx("setp.geu.bf16x2", "p|q", ["bf16x2"] * 2)
    for result, source in (
        *(("bf16", source) for source in ("f16", "f32", "s32")),
        *((result, "bf16") for result in ("u16", "s32")),
        *((result, "bf16x2") for result in ("bf16x2", "u32")),
    ):
        yield ptx(f"set.lt.{result}.{source}", result, [source] * 2)


def small_float_conversions() -> Iterator[Form]:
    for source in ("f32", "f64", "f16", "s16", "u32", "s32", "s64"):
        for opcode in spellings("cvt", ROUNDINGS, "bf16", source):
            yield ptx(opcode, "bf16", [source])
    for to in ("bf16", "s16", "u32", "s32", "u64"):
        yield from (ptx(opcode, to, ["bf16"]) for opcode in spellings("cvt", INTEGRAL, to, "bf16"))
    for opcode in ("cvt.f32.bf16", "cvt.ftz.f32.bf16", "cvt.f64.bf16", "cvt.rn.f16.bf16"):
        yield ptx(opcode, opcode.split(".")[-2], ["bf16"])
    for to in ("f16", "bf16", "f16x2", "bf16x2"):
        for opcode in spellings("cvt", "rn rz", "- relu", "- satfinite", to, "f32"):
            if opcode not in ("cvt.rn.bf16.f32", "cvt.rz.bf16.f32"):
                yield ptx(opcode, to, ["f32"] * (2 if to.endswith("x2") else 1))
    for opcode in spellings("cvt", "rna rna.satfinite rn rz rn.relu", "tf32.f32"):
        yield ptx(opcode, "b32", ["f32"])
    for t in ("e4m3x2", "e5m2x2"):
        for relu in ("", ".relu"):
            yield ptx(f"cvt.rn.satfinite{relu}.{t}.f32", "b16", ["f32"] * 2)
            yield ptx(f"cvt.rn.satfinite{relu}.{t}.f16x2", "b16", ["f16x2"])
            yield ptx(f"cvt.rn{relu}.f16x2.{t}", "f16x2", ["b16"])


def packed_integers() -> Iterator[Form]:
    for opcode in (
        *spellings("add min max", "u16x2 s16x2"),
        *spellings("min max", "relu", "s16x2 s32"),
    ):
        yield ptx(opcode, "b32", ["b32"] * 2)
    for name in ("__vimax3_s16x2_relu", "__vimin3_u32", "__viaddmax_s32_relu", "__viaddmin_u16x2"):
        yield call(f"{name}(a, b, c)", "b32", ["b32"] * 3)


def warp_reductions() -> Iterator[Form]:
    for name, types in (("add", "u32 s32"), ("min", "u32 s32"), ("max", "u32 s32")):
        for t in types.split():
            yield call(f"__reduce_{name}_sync(kFullWarp, {t}(a))", "b32", ["b32"])
    for name in ("add", "min", "max", "and", "or", "xor"):
        yield call(f"is_in(b) ? __reduce_{name}_sync(b, a) : 7", "b32", ["b32", "mask"])
    code = ".reg .pred p; elect.sync %0|p, -1; @p add.u32 %0, %0, %1;"
    yield assembly("elect.sync", code, "b32", ["b32"])


def atomics() -> Iterator[Form]:
    for space in CELLS:
        for t in ("bf16", "bf16x2"):
            yield atomic("atom", "add.noftz", t, space, generic=False)
            yield atomic("red", "add.noftz", t, space, generic=True)
    for operation, t in (("add", "f32"), ("max.noftz", "f16x2"), ("min.noftz", "bf16x2")):
        letter = "f" if t == "f32" else "r"
        body = (
            "auto* cell = reinterpret_cast<std::decay_t<decltype(a)>*>(self.cell()); "
            "cell[0] = a; cell[1] = b; "
            f'asm volatile("red.global.{operation}.v2.{t} [%0], {{%1, %2}};" '
            f':: "l"(__cvta_generic_to_global(cell)), "{letter}"(b), "{letter}"(b) : "memory"); '
            "const auto r = *self.cell();"
        )
        yield Form(f"red.{operation}.v2.{t}", "b64", (t, t), body)


FAMILIES = (
    small_float_arithmetic,
    small_float_comparisons,
    small_float_conversions,
    packed_integers,
    warp_reductions,
    atomics,
)
