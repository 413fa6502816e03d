"""One CUDA toolkit with its host compiler: where its parts are, and whether it works."""

import os
import platform
import re
import shutil
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.digests import digest, fingerprint
from grader.errors import GraderError
from grader.isolation import process
from grader.toolchain import cache
from grader.toolchain.diagnostics import machine_fault
from grader.toolchain.driver import Card

OLDEST_MAJOR = 12

_TRIAL = "#include <vector>\n__global__ void trial(float* x) { *x = rsqrtf(*x); }\n"
# Variables by which users tell nvcc about their host compiler.
_NVCC_VARIABLES = ["NVCC_CCBIN", "NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS"]


@dataclass(frozen=True)
class Toolkit:
    nvcc: Path
    ptxas: Path
    linker: Path  # the C++ compiler that built our libraries
    version: tuple[int, int, int]
    prefixes: list[Path]  # the folders that these tools are installed under
    runtime_dirs: list[Path]  # where the real CUDA runtime is
    include_dirs: list[Path]  # where its headers are
    uses_system_libraries: bool
    environment: dict[str, str]  # all that the tools need of the user's environment
    identity: str  # changes whenever the same source could compile differently

    @property
    def version_text(self) -> str:
        return ".".join(map(str, self.version))

    @property
    def library_dirs(self) -> list[str]:
        """Code under these folders is not the user's."""
        own = [f"{prefix}/" for prefix in self.prefixes if prefix != Path("/usr")]
        return [*own, "/usr/include/", "/usr/lib/", "/usr/local/include/"]

    def link_flags(self, wanted: Sequence[str]) -> list[str]:
        """A compiler from conda or a cluster's module has libraries that no sandbox shows."""
        if self.uses_system_libraries:
            return [*wanted]
        static = ["-l:libgomp.a" if flag == "-fopenmp" else flag for flag in wanted]
        return [*static, "-static-libstdc++", "-static-libgcc"]

    def problem(self) -> str:
        """Why it compiles nothing with this system's compiler and headers. Empty if it does."""

        def try_it(folder: Path) -> None:
            (folder / "trial.cu").write_text(_TRIAL)
            command = [str(self.nvcc), "-std=c++20", "-c", "trial.cu", "-o", os.devnull]
            environment = self.environment | {"TMPDIR": str(folder)}
            done = _ask(command, folder, environment)
            if done.status != 0:
                raise GraderError(done.log.strip() or f"exit status {done.status}")

        try:
            cache.entry(digest(self.identity, _TRIAL), try_it)
        except GraderError as error:
            return str(error)
        return ""

    def misfit(self, card: Card) -> str:
        """Why its programs cannot run on this card. Empty if they can."""
        if self.version[0] > card.driver_major:
            return f"CUDA {self.version_text} is too new for a driver of CUDA {card.driver_major}"
        if f"sm_{card.arch}" not in _ask([self.nvcc, "--list-gpu-code"]).log.split():
            return f"CUDA {self.version_text} cannot build for the {card.name}"
        return ""


def toolkit_of(found: Path) -> Toolkit:
    """Raises GraderError if this nvcc is too old, or does not start."""
    # A dry run says where nvcc really lives, even behind a wrapper, and which gcc it will use.
    plan = _ask([found, "--dryrun", "-c", "probe.cu"]).log
    here = re.search(r"^#\$ _HERE_=(.+)$", plan, re.MULTILINE)
    numbers = dict(re.findall(r"-D__CUDACC_VER_(\w+?)__=(\d+)", plan))
    if not here or not numbers:
        raise GraderError(f"{found} does not work:\n{plan[-1000:]}")
    version = (int(numbers["MAJOR"]), int(numbers["MINOR"]), int(numbers["BUILD"]))
    if version[0] < OLDEST_MAJOR:
        raise GraderError(f"{found} is from CUDA {version[0]}; CUDA 12 or 13 is needed.")

    tools = Path(here[1]).resolve()
    search_path = f"{tools}:{os.environ.get('PATH', os.defpath)}"
    ptxas, gcc = _find_tool("ptxas", search_path), _find_tool("gcc", search_path)
    linker = _find_tool(os.environ.get("CXX", "g++").split()[-1], None)
    folders = [tools, gcc.parent, linker.parent, Path("/usr/bin"), Path("/bin")]
    chosen = {name: os.environ[name] for name in _NVCC_VARIABLES if name in os.environ}
    path = ":".join(map(str, dict.fromkeys(folders)))
    installed = (tools / "nvcc", gcc, linker)
    host_version = re.findall(r"--(?:gnu|clang)_version=\d+", plan)[:1]
    return Toolkit(
        nvcc=tools / "nvcc",
        ptxas=ptxas,
        linker=linker,
        version=version,
        prefixes=sorted({tool.resolve().parent.parent for tool in installed}),
        runtime_dirs=[
            Path(folder).resolve()
            # NVIDIA's wheels have lib/, though their nvcc names lib64/.
            for folder in [*re.findall(r'"-L([^"]+)"', plan), f"{tools.parent}/lib"]
            if not folder.endswith("stubs")
        ],
        include_dirs=[
            Path(folder).resolve()
            for folder in re.findall(r'"-I([^"]+)"', plan)[:1] or [f"{tools.parent}/include"]
        ],
        uses_system_libraries=_uses_system_libraries(linker),
        environment={"PATH": path, "LC_ALL": "C", **chosen},
        identity=digest(
            version, host_version, platform.libc_ver(), chosen, *map(fingerprint, installed)
        ),
    )


def _ask(
    command: Sequence[str | Path],
    folder: Path | None = None,
    environment: dict[str, str] | None = None,
) -> process.Finished:
    """A tool that the machine stopped has not answered, and must not look unusable."""
    for _ in range(2):
        done = process.run(command, seconds=300, folder=folder, environment=environment)
        if done.status == 0 or not (fault := machine_fault(done)):
            return done
    raise InterruptedError(f"{command[0]} could not finish: {fault}")


def _uses_system_libraries(linker: Path) -> bool:
    library = _ask([linker, "-print-file-name=libstdc++.so.6"]).log.strip()
    return str(Path(library).resolve()).startswith(("/usr/lib", "/lib"))


def find_disassembler() -> Path:
    """Many toolkits lack one, so NVIDIA's wheel of it is installed with the grader."""
    wheels = [f"{folder}/nvidia/cu13/bin" for folder in sys.path if folder]
    return _find_tool("nvdisasm", ":".join([*wheels, os.environ.get("PATH", os.defpath)]))


def _find_tool(name: str, search_path: str | None) -> Path:
    folders = (search_path or os.environ.get("PATH", os.defpath)).split(":")
    for found in filter(None, (shutil.which(name, path=folder) for folder in folders)):
        if Path(found).resolve().name != "ccache":  # which cannot work inside the sandbox
            return Path(found).absolute().parent.resolve() / Path(found).name
    raise GraderError(f"cannot find the program {name}.")
