"""Gathers forms into a few CUDA programs, and feeds them their operands."""

import struct
import subprocess
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from . import float_forms, hopper_forms, integer_forms, library_forms, thread_forms
from .form import SOURCE_NAMES, Form
from .operands import KINDS, cases_for

HERE = Path(__file__).parent

# ptxas takes more than linear time over one long kernel.
FORMS_PER_KERNEL = 24

Results = dict[str, list[int]]  # by form name, a value for each case


@dataclass(frozen=True)
class Program:
    name: str
    families: Sequence[Callable[[], Iterable[Form]]]
    prelude: str = ""
    arch: int = 75

    def forms(self) -> list[Form]:
        return [form for family in self.families for form in family()]

    def kernels(self) -> list[list[Form]]:
        """The forms of one kernel share their sources."""
        by_sources = defaultdict(list)
        for form in self.forms():
            by_sources[form.sources].append(form)
        return [
            forms[start : start + FORMS_PER_KERNEL]
            for forms in by_sources.values()
            for start in range(0, len(forms), FORMS_PER_KERNEL)
        ]

    def write_source(self, folder: Path) -> Path:
        kernels = self.kernels()
        lines = [(HERE / "harness.cuh").read_text().replace("#pragma once", ""), self.prelude]
        for number, forms in enumerate(kernels):
            lines.append(f"__global__ void kernel{number}(Case self) {{")
            for row, kind in enumerate(forms[0].sources):
                lines.append(
                    f"  const auto {SOURCE_NAMES[row]} = self.operand<{KINDS[kind].c_type}>({row});"
                )
            lines += [
                f"  {{ {form.body} self.put<{form.result_bits}>({row}, r); }}"
                for row, form in enumerate(forms)
            ]
            lines.append("}")
        lines.append("int main() {")
        lines += [
            f"  run(kernel{n}, {len(f[0].sources)}, {len(f)});" for n, f in enumerate(kernels)
        ]
        path = folder / f"{self.name}.cu"
        path.write_text("\n".join([*lines, "}", ""]))
        return path

    def run(self, command: Sequence[str | Path], seed: int, scale: int) -> Results:
        """`command` runs the program, on a GPU or in the simulator."""
        kernels = self.kernels()
        tables = [cases_for(forms[0].sources, seed, scale) for forms in kernels]
        words = []
        for rows in tables:
            words += [len(rows), *(word for column in zip(*rows, strict=True) for word in column)]
        operands = struct.pack(f"<{len(words)}Q", *words)
        done = subprocess.run(
            command, input=operands, capture_output=True, cwd=HERE.parents[1], check=False
        )
        if done.returncode != 0:
            raise RuntimeError(
                f"{self.name} exited with {done.returncode}:\n{done.stderr.decode()}"
            )

        results, offset = {}, 0
        for forms, rows in zip(kernels, tables, strict=True):
            for form in forms:
                results[form.name] = list(struct.unpack_from(f"<{len(rows)}Q", done.stdout, offset))
                offset += 8 * len(rows)
        return results


PROGRAMS = (
    Program("integers", integer_forms.FAMILIES),
    Program("floats", float_forms.FAMILIES),
    Program("maths", [library_forms.maths]),
    Program("intrinsics", library_forms.INTRINSICS, library_forms.HALF_PRELUDE),
    Program("threads", thread_forms.FAMILIES),
    Program("hopper", hopper_forms.FAMILIES, arch=90),
)
