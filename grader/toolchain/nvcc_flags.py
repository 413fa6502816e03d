"""Reads an nvcc command line, and sorts its words by the step of our build that needs them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from grader.errors import InputError

# Each option that takes a value, by its short name, and then its long one.
_LONG_NAMES = {
    "-D": "--define-macro",
    "-U": "--undefine-macro",
    "-I": "--include-path",
    "-isystem": "--system-include",
    "-include": "--pre-include",
    "-l": "--library",
    "-L": "--library-path",
    "-O": "--optimize",
    "-o": "--output-file",
    "-std": "--std",
    "-x": "--x",
    "-arch": "--gpu-architecture",
    "-code": "--gpu-code",
    "-gencode": "--generate-code",
    "-rdc": "--relocatable-device-code",
    "-cudart": "--cudart",
    "-t": "--threads",
    "-Xcompiler": "--compiler-options",
    "-Xlinker": "--linker-options",
    "-Xptxas": "--ptxas-options",
    "-Xnvlink": "--nvlink-options",
    "-Xfatbin": "--fatbin-options",
    "-Xcudafe": "--Xcudafe",
    "-ccbin": "--compiler-bindir",
    "-maxrregcount": "--maxrregcount",
    "-default-stream": "--default-stream",
    "-ftz": "--ftz",
    "-fmad": "--fmad",
    "-prec-div": "--prec-div",
    "-prec-sqrt": "--prec-sqrt",
    "-dopt": "--dopt",
    "-Werror": "--Werror",
    "-diag-suppress": "--diag-suppress",
}
_SHORT_NAMES = {long: short for short, long in _LONG_NAMES.items()}
_JOINED = re.compile(r"-[DUILO].+|-l(?!ineinfo$|ink$|ib$|to$|dir\b).+")  # as in -DN=3 and -lm

# These change nothing in a program that is built only to be run at once, in the simulator.
_NO_EFFECT = {"-o", "-code", "-cudart", "-t", "-Xnvlink", "-Xfatbin", "-run", "--run", "-link"}
_NO_EFFECT |= {"--link", "-lineinfo", "--generate-line-info", "-dlto", "-g", "--debug"}
_MAKES_NO_PROGRAM = re.compile(
    r"-(c|dc|dw|dlink|lib|shared|ptx|cubin|fatbin|cuda|E|M|MM|h|V|dryrun)"
    r"|--(compile|device-c|device-w|device-link|lib|shared|ptx|cubin|fatbin|cuda|preprocess"
    r"|version|dryrun)"
)
_HOST_OPTIONS = {"-fopenmp", "-pthread", "-Wall", "-Wextra"}  # often typed without -Xcompiler
# The simulator stands in for these, and names any call of theirs that it lacks.
_CUDA_LIBRARY = re.compile(
    r"(cuda|cudart|cudadevrt|culibos|cublas(Lt)?|cufftw?|curand|cusparse|cusolver|cudnn|nccl"
    r"|npp\w*?|nvrtc|nvJitLink|nvjpeg|cupti|cutensor|nvidia-ml|nvToolsExt|nvtx3interop"
    r"|mpi|mpi_cxx|mpicxx|mpich)(_static)?"
)
_LINKED_SUFFIXES = {".o", ".a", ".so"}


@dataclass
class NvccFlags:
    sources: list[Path] = field(default_factory=list)
    include_dirs: list[Path] = field(default_factory=list)
    pre_includes: list[Path] = field(default_factory=list)
    macros: list[str] = field(default_factory=list)  # -D and -U
    standard: str | None = None
    architectures: list[str] = field(default_factory=list)  # such as "86" or "90a"
    relocatable: bool = False
    device_debug: bool = False
    host: list[str] = field(default_factory=list)  # for the host compiler, also when it links
    link: list[str] = field(default_factory=list)
    replaced_libraries: list[str] = field(default_factory=list)  # such as -lcublas, for a GPU
    assembler: list[str] = field(default_factory=list)
    others: list[str] = field(default_factory=list)  # for nvcc, as they were typed
    words: Sequence[str] = ()  # the whole command line

    @property
    def preprocessor(self) -> list[str]:
        folders = [f"-I{folder.absolute()}" for folder in self.include_dirs]
        files = [word for file in self.pre_includes for word in ("-include", str(file.absolute()))]
        return [*self.macros, *folders, *files]


def is_replaced_library(flag: str) -> bool:
    return flag.startswith("-l") and bool(_CUDA_LIBRARY.fullmatch(flag[2:]))


def read_flags(words: Sequence[str]) -> NvccFlags:
    flags = NvccFlags(words=words)
    for name, value in _options(words):
        _take(flags, name, value)
    if not flags.sources:
        raise InputError("name the program's source files, such as `hello.cu`.")
    return flags


def _options(words: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each option's short name and its value. A file has no name, and a switch no value."""
    remaining = iter(words)
    for word in remaining:
        typed, equals, value = word.partition("=")
        name = _SHORT_NAMES.get(typed, typed)
        if not word.startswith("-"):
            yield "", word
        elif name in _LONG_NAMES:
            if not equals and not (value := next(remaining, "")):
                raise InputError(f"{word} needs a value.")
            yield name, value
        elif _JOINED.fullmatch(word):
            yield word[:2], word[2:]
        else:
            yield word, ""


def _take(flags: NvccFlags, name: str, value: str) -> None:
    match name:
        case "" if Path(value).suffix in _LINKED_SUFFIXES:
            flags.link.append(str(Path(value).absolute()))
        case "":
            flags.sources.append(Path(value))
        case "-D" | "-U":
            flags.macros.append(name + value)
        case "-I" | "-isystem":
            flags.include_dirs += map(Path, [value] if Path(value).is_dir() else value.split(","))
        case "-include":
            flags.pre_includes.append(Path(value))
        case "-std":
            flags.standard = value
        case "-ccbin" if Path(value).name.startswith("mpi"):
            pass  # such a wrapper only adds the flags of a real MPI
        case "-arch" | "-gencode":
            flags.architectures += _architectures(name, value)
        case "-rdc":
            flags.relocatable = value == "true"
        case "-G" | "--device-debug":
            flags.device_debug = True
        case "-O":
            # A call that became a jump would lose the line that a finding names.
            flags.host += [f"-O{value}", "-fno-optimize-sibling-calls"]
        case "-Xcompiler":
            flags.host += _split(value)
        case "-Xlinker":
            flags.link += [f"-Wl,{word}" for word in _split(value)]
        case "-Xptxas":
            flags.assembler += _split(value)
        case "-maxrregcount":
            flags.assembler.append(f"{name}={value}")
        case "-l":
            for flag in (f"-l{each}" for each in _split(value)):
                (flags.replaced_libraries if is_replaced_library(flag) else flags.link).append(flag)
        case "-L":
            flags.link.append(f"-L{Path(value).absolute()}")
        case _ if name in _HOST_OPTIONS:
            flags.host.append(name)
        case _ if _MAKES_NO_PROGRAM.fullmatch(name):
            raise InputError(f"{name} makes no program to run. Leave it out, and name every file.")
        case _ if name not in _NO_EFFECT:
            flags.others += [name, value] if value else [name]


def _split(value: str) -> list[str]:
    return value.strip('"').replace(",", " ").split()


def _architectures(name: str, value: str) -> list[str]:
    if value in ("native", "all", "all-major"):
        return []
    if found := re.search(r"(?:sm|compute)_(\d{2,3}[af]?)\b", value):
        return [found[1]]
    raise InputError(f"{name} {value}: name an architecture, such as sm_75 or compute_80.")
