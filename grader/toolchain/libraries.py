"""Our stand-ins for cuBLAS, cuRAND and MPI, which are built only for a program that calls them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from grader.toolchain import native, packages
from grader.toolchain.compiler import Object
from grader.toolchain.toolkit import Toolkit

_CUBLAS = "simulator/libraries/libwarplab_cublas.a"
_CURAND = "simulator/libraries/libwarplab_curand.a"
_MPI = "simulator/libraries/libwarplab_mpi.a"
_RANKS_SUPERVISOR = "simulator/libraries/warplab-mpi"

# Each matches a name in an object's table of symbols. cuRAND's device API is all in its headers.
_CALLS = {
    _CUBLAS: re.compile(rb"\0cublas(?!Lt|Xt)[A-Z]\w+\0"),
    _CURAND: re.compile(rb"\0curand(?:Create|Destroy|Generate|Get|Set)\w*\0"),
    _MPI: re.compile(rb"\0MPI_[A-Z][a-z]\w+\0"),
}


@dataclass(frozen=True)
class Libraries:
    """What one program needs of them."""

    archives: list[str]
    supervisor: str
    real_curand: Path | None  # the folder of NVIDIA's own library, which makes the numbers

    @property
    def targets(self) -> list[str]:
        return [
            self.supervisor,
            *self.archives,
            *([_arithmetic()] if _CUBLAS in self.archives else []),
        ]

    @property
    def link_flags(self) -> list[str]:
        return [f"-Wl,-rpath,{self.real_curand}"] if self.real_curand else []

    @property
    def job(self) -> dict[str, str]:
        return {"blas": str(native.path_of(_arithmetic()))} if _CUBLAS in self.archives else {}


def libraries_for(toolkit: Toolkit, objects: Sequence[Object], ranks: int | None) -> Libraries:
    """Fetches what they need and this machine lacks."""
    contents = [built.path.read_bytes() for built in objects]
    archives = [archive for archive, call in _CALLS.items() if any(map(call.search, contents))]
    if _CUBLAS in archives and not native.path_of(_arithmetic()).exists():
        packages.require_eigen()
    return Libraries(
        archives,
        _RANKS_SUPERVISOR if _MPI in archives or (ranks or 1) > 1 else native.SIMULATOR,
        packages.curand_folder(toolkit) if _CURAND in archives else None,
    )


@cache
def _arithmetic() -> str:
    """Return the target with cuBLAS's arithmetic for this CPU."""
    processor = Path("/proc/cpuinfo")
    features = set(processor.read_text(errors="replace").split() if processor.exists() else ())
    return f"simulator/libraries/libwarplab_blas{'_avx2' * ({'avx2', 'fma'} <= features)}.so"
