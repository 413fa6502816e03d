"""Writes the transcript programs for the tensor cores, which have too many forms to type."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

# The bits of an element, and those of its fraction.
FORMATS = {
    "f16": (16, 10),
    "bf16": (16, 7),
    "tf32": (32, 23),
    "f32": (32, 23),
    "f64": (64, 52),
    "e4m3": (8, 3),
    "e5m2": (8, 2),
    "s32": (32, 0),
    "s8": (8, 0),
    "u8": (8, 0),
    "s4": (4, 0),
    "u4": (4, 0),
    "b1": (1, 0),
}
TILE_BYTES = 16384  # of shared memory, for each operand of a wgmma


@dataclass(frozen=True)
class Operand:
    """One of a thread's three arrays of registers."""

    name: str
    element: str
    registers: int  # none if it is in shared memory

    @property
    def c_type(self) -> str:
        return {"f32": "float", "f64": "double"}.get(self.element, "u32")

    def describe(self, threads: int) -> str:
        size = threads * self.registers * (8 if self.element == "f64" else 4) or TILE_BYTES
        return "{{{{{}, {}}}, {}}}".format(*FORMATS[self.element], size)

    def declare(self) -> str:
        if not self.registers:
            return (
                f"__shared__ __align__(1024) u64 {self.name}[{TILE_BYTES // 8}]; "
                f"for (int i = threadIdx.x; i < {TILE_BYTES // 8}; i += blockDim.x) "
                f"{self.name}[i] = all_{self.name}[blockIdx.x * {TILE_BYTES // 8} + i];"
            )
        start = f"({self.c_type}*)all_{self.name}"
        return f"auto* {self.name} = {start} + thread * {self.registers};"

    def constraints(self, prefix: str = "") -> list[str]:
        letter = {"float": "f", "double": "d", "u32": "r"}[self.c_type]
        return [f'"{prefix}{letter}"({self.name}[{i}])' for i in range(self.registers)]


@dataclass(frozen=True)
class Product:
    name: str
    threads: int
    operands: tuple[Operand, Operand, Operand]
    code: str  # with {a}, {b} and {d} for the lists of registers, and {0}, {1} for `extras`
    extras: tuple[str, ...] = ()

    def kernel(self, number: int) -> str:
        a, b, d = self.operands
        numbers = (f"%{n}" for n in itertools.count())
        lists = {
            each.name: "{" + ", ".join(itertools.islice(numbers, each.registers)) + "}"
            for each in (d, a, b)
        }
        code = self.code.format(*itertools.islice(numbers, len(self.extras)), **lists)
        inputs = ", ".join([*a.constraints(), *b.constraints(), *self.extras])
        return (
            f"__global__ void kernel{number}"
            "(const u64* all_a, const u64* all_b, u64* all_d, const u32* metadata) {\n"
            "  const int thread = blockIdx.x * blockDim.x + threadIdx.x;\n"
            f"  {a.declare()}\n  {b.declare()}\n  {d.declare()}\n"
            '  asm volatile("fence.proxy.async;" ::: "memory");\n  __syncthreads();\n'
            f'  asm volatile("{code}" : {", ".join(d.constraints("+"))} : {inputs} : "memory");\n}}'
        )

    def call(self, number: int) -> str:
        operands = ", ".join(each.describe(self.threads) for each in self.operands)
        return f'  multiply("{self.name}", kernel{number}, {self.threads}, {operands});'


def _in_registers(name: str, element: str, elements: int) -> Operand:
    return Operand(
        name, element, elements // 32 * FORMATS[element][0] // (64 if element == "f64" else 32)
    )


def _mma(m: int, k: int, types: str, suffix: str = "", selector: int | None = None) -> Product:
    d, a, b = types.split()
    sparse = selector is not None
    operands = (
        _in_registers("a", a, m * k // (2 if sparse else 1)),
        _in_registers("b", b, k * 8),
        _in_registers("d", d, m * 8),
    )
    kind = "mma.sp::ordered_metadata" if sparse else "mma"
    opcode = f"{kind}.sync.aligned.m{m}n8k{k}.row.col.{d}.{a}.{b}.{d}{suffix}"
    code = opcode + " {d}, {a}, {b}, {d}"
    if not sparse:
        return Product(opcode, 32, operands, code + ";")
    code += f", {{0}}, {selector};"
    return Product(f"{opcode} {selector}", 32, operands, code, ('"r"(metadata[thread])',))


def warp_products() -> Iterator[Product]:
    for k, types in itertools.product((8, 16), ("f32 f16 f16", "f16 f16 f16", "f32 bf16 bf16")):
        yield _mma(16, k, types)
    yield from (_mma(16, k, "f32 tf32 tf32") for k in (4, 8))
    yield from (_mma(m, k, "f64 f64 f64") for m, k in ((8, 4), (16, 4), (16, 8), (16, 16)))
    for k, types in itertools.product(
        (16, 32), ("f32 e4m3 e4m3", "f32 e5m2 e4m3", "f16 e4m3 e5m2")
    ):
        yield _mma(16, k, types)
    for bits in (8, 4):
        for m, k in ((8, 128 // bits), (16, 128 // bits), (16, 256 // bits)):
            yield _mma(m, k, f"s32 s{bits} s{bits}")
            yield _mma(m, k, f"s32 u{bits} s{bits}", ".satfinite")
    for (m, k), operation in itertools.product(((8, 128), (16, 128), (16, 256)), ("xor", "and")):
        yield _mma(m, k, "s32 b1 b1", f".{operation}.popc")
    for k, types, selectors in (
        (16, "f32 f16 f16", (0, 3)),
        (32, "f32 f16 f16", (0, 1)),
        (32, "f16 f16 f16", (0,)),
        (32, "f32 bf16 bf16", (1,)),
        (8, "f32 tf32 tf32", (0, 2)),
        (16, "f32 tf32 tf32", (0, 1)),
        (32, "s32 s8 u8", (0, 1)),
        (64, "s32 s8 s8", (0,)),
        (64, "s32 s4 u4", (0, 1)),
        (128, "s32 s4 s4", (0,)),
    ):
        yield from (_mma(16, k, types, selector=selector) for selector in selectors)


def _descriptor(array: str, start: int, leading: int, stride: int, swizzle: int) -> str:
    mode = {0: 0, 128: 1, 64: 2, 32: 3}[swizzle]
    fields = leading >> 4 << 16 | stride >> 4 << 32 | mode << 62
    return f'"l"({fields:#x}ULL | ((in_shared({array}) + {start}) & 0x3ffff) >> 4)'


def _wgmma(
    n: int,
    types: str,
    options: str,
    layout: tuple[int, int, int, int],
    from_registers: bool = False,
) -> Product:
    d, a, b = types.split()
    k = 256 // FORMATS[a][0]
    operands = (
        Operand("a", a, 4 if from_registers else 0),
        Operand("b", b, 0),
        _in_registers("d", d, 16 * n),
    )
    opcode = f"wgmma.mma_async.sync.aligned.m64n{n}k{k}.{d}.{a}.{b}"
    code = (
        f"wgmma.fence.sync.aligned; {opcode} {{d}}, {'{a}' if from_registers else '{1}'}, {{0}}, "
        f"{options}; wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0;"
    )
    extras = [_descriptor(array, *layout) for array in ("b" if from_registers else "ba")]
    name = f"{opcode} {options} {layout}{' from registers' * from_registers}"
    return Product(name, 128, operands, code, tuple(extras))


def warpgroup_products() -> Iterator[Product]:
    """A layout is a descriptor's start, its two strides and its swizzle, all in bytes."""
    plain = (0, 128, 256, 0)
    layouts = [plain, (48, 2048, 144, 0), (0, 16, 256, 32), (32, 16, 512, 64), (96, 16, 1024, 128)]
    for layout in layouts:
        yield _wgmma(24, "f32 f16 f16", "1, 1, 1, 0, 0", layout)
    for layout in (plain, (0, 512, 256, 32), (0, 2048, 512, 64), (2048, 4096, 1024, 128)):
        yield _wgmma(128, "f32 bf16 bf16", "1, 1, 1, 1, 1", layout)
    yield _wgmma(256, "f32 f16 f16", "1, -1, 1, 0", plain, from_registers=True)
    yield _wgmma(8, "f32 bf16 bf16", "0, 1, -1, 0, 1", plain)
    yield _wgmma(16, "f16 f16 f16", "1, 1, 1, 1, 0", plain)
    for from_registers in (False, True):
        for types in ("f32 tf32 tf32", "f32 e4m3 e4m3", "f32 e5m2 e4m3", "f16 e4m3 e5m2"):
            yield _wgmma(16, types, "1, 1, 1", layouts[-1], from_registers)
        for types in ("s32 s8 s8", "s32 u8 u8"):
            yield _wgmma(32, types, "1", layouts[-2], from_registers)


def source_of(products: Iterator[Product]) -> str:
    numbered = list(enumerate(products))
    kernels = [product.kernel(number) for number, product in numbered]
    calls = [product.call(number) for number, product in numbered]
    return "\n".join(['#include "matrix_operands.cuh"', *kernels, "int main() {", *calls, "}", ""])
