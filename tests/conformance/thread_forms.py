"""Forms in which threads meet: atomics, shuffles, votes and matches."""

from collections.abc import Iterator

from .form import EXACT, Form, Tolerance, assembly, call, kind_of, spellings
from .operands import KINDS

CELLS = {"global": "self.cell()", "shared": "shared_cell()"}
ATOMICS = {
    "add": "u32 s32 u64 f32 f64",
    "add.noftz": "f16 f16x2",
    "inc": "u32",
    "dec": "u32",
    "min": "u32 s32 u64 s64",
    "max": "u32 s32 u64 s64",
    "and": "b32 b64",
    "or": "b32 b64",
    "xor": "b32 b64",
    "exch": "b32 b64",
    "cas": "b16 b32 b64",
}


def atomic(instruction: str, operation: str, t: str, space: str, generic: bool) -> Form:
    """Leaves `a` in a cell, applies the operation, and gives the cell's new value."""
    kind = kind_of(t)
    bits, c_type = KINDS[kind].bits, KINDS[kind].c_type
    letter = {"float": "f", "double": "d", "u16": "h", "u32": "r", "u64": "l"}[c_type]
    opcode = f"{instruction}{'' if generic else '.' + space}.{operation}.{t}"
    old = "old, " if instruction == "atom" else ""
    code = f".reg .b{bits} old; {opcode} {old}[%0], %1{', %2' if operation == 'cas' else ''};"
    address = "cell" if generic else f"__cvta_generic_to_{space}(cell)"
    body = (
        f"auto* cell = reinterpret_cast<{c_type}*>({CELLS[space]}); *cell = a; "
        f'asm volatile("{{ {code} }}" :: "l"({address}), "{letter}"(b), "{letter}"({c_type}(9)) '
        ': "memory"); const auto r = *cell;'
    )
    tolerance = Tolerance(any_nan=True) if t == "f64" else EXACT
    return Form(f"{opcode} in {space}", kind, (kind, kind), body, tolerance)


def atomics() -> Iterator[Form]:
    for space in CELLS:
        for operation, types in ATOMICS.items():
            for t in types.split():
                yield atomic("atom", operation, t, space, generic=False)
                if operation not in ("exch", "cas"):
                    yield atomic("red", operation, t, space, generic=True)


def atomic_functions() -> Iterator[Form]:
    for cell in CELLS.values():
        for t in ("u32", "s32", "u64"):
            # These give the same total in any order.
            for name in ("Add", "Min", "Max", "And", "Or", "Xor", "Add_block"):
                update = f"[=]({t}* p) {{ atomic{name}(p, {t}(b)); }}"
                yield call(f"contended({cell}, {t}(a), {update})", t, [t, t])
        for update in ("atomicInc(p, 5)", "atomicDec(p, 5)", "atomicSub(p, b)"):
            yield call(f"contended({cell}, a % 9, [=](u32* p) {{ {update}; }})", "b32", ["b32"] * 2)
        for t, c_type in (("f32", "float"), ("f64", "double")):
            update = f"[=]({c_type}* p) {{ atomicAdd(p, {c_type}(b)); }}"
            yield call(f"contended({cell}, {c_type}(a), {update})", t, ["byte"] * 2)
        for old in ("atomicAdd(p, b)", "atomicExch(p, b)", "atomicCAS(p, b, 9)"):
            yield call(f"[=](u64* p) {{ *p = a; return {old}; }}({cell})", "b64", ["b64"] * 2)


def shuffles() -> Iterator[Form]:
    for name in ("__shfl_sync", "__shfl_up_sync", "__shfl_down_sync", "__shfl_xor_sync"):
        for width in (1, 2, 8, 16, 32):
            yield call(f"{name}(kFullWarp, a + lane(), b, {width})", "b32", ["b32", "count"])
        yield call(f"{name}(kFullWarp, a, b)", "f64", ["f64", "lane"])
        yield call(
            f"lane() < 16 ? {name}(0xffff, a + lane(), b % 16, 16) : 0", "b32", ["b32", "lane"]
        )
        halves = "lane() < 16 ? 0xffff : 0xffff0000"
        yield call(f"{name}({halves}, a + lane(), b % 16, 16)", "b32", ["b32", "lane"])
    yield call("is_in(b) ? __shfl_sync(b, a + lane(), 31 - __clz(b)) : 0", "b32", ["b32", "mask"])
    for opcode in spellings("shfl.sync", "up down bfly idx", "b32"):
        code = (
            f".reg .pred p; add.u32 %0, %1, %3; {opcode} %0|p, %0, %2, %3, -1; @p not.b32 %0, %0;"
        )
        yield assembly(opcode, code, "b32", ["b32", "count", "b32"])


def votes() -> Iterator[Form]:
    for name in ("__ballot_sync", "__any_sync", "__all_sync", "__uni_sync"):
        for condition in ("a == 0", "a + lane() > 1", "a + lane() > 32"):
            yield call(f"{name}(kFullWarp, {condition})", "b32", ["few"])
            yield call(f"is_in(b) ? {name}(b, {condition}) : 7", "b32", ["few", "mask"])
    for value in ("a", "u64(a) << 40", "float(a)", "u32(a + lane() > 2)"):
        yield call(f"__match_any_sync(kFullWarp, {value})", "b32", ["few"])
        yield call(f"is_in(b) ? __match_any_sync(b, {value}) : 7", "b32", ["few", "mask"])
        matched = f"[=] {{ int p; u32 m = __match_all_sync(b, {value}, &p); return m ^ p * 6; }}()"
        yield call(f"is_in(b) ? {matched} : 7", "b32", ["few", "mask"])
    for name in ("__syncthreads_count", "__syncthreads_and", "__syncthreads_or"):
        for condition in ("a == 0", "a + threadIdx.x > 1", "a + threadIdx.x > 128"):
            yield call(f"{name}({condition})", "b32", ["few"])


FAMILIES = (atomics, atomic_functions, shuffles, votes)
