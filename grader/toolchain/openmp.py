"""Compiles and links OpenMP sources with g++, for its own runtime or for our checked one."""

import json
import re
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from grader import settings
from grader.digests import digest
from grader.errors import GraderError
from grader.isolation import process
from grader.isolation.sandbox import Access
from grader.notices.activity import activity
from grader.report.findings import Finding
from grader.toolchain import cache, diagnostics, native
from grader.toolchain.compiler import HOST_DEBUG, OUR_MAIN, Compiler, Object, Unit
from grader.toolchain.diagnostics import BuildError, UnsupportedError
from grader.toolchain.tampering import refuse_tampering

TEAM = 8  # threads, unless a case or the code asks for another number
MOST_THREADS = 256  # as in common/openmp/protocol.h

_COMMON_FLAGS = ["-fopenmp", "-ffp-contract=off", "-Wall", "-Wno-tsan"]
_REAL_FLAGS = ["-O2"]
# Unoptimised, so that every access and every branch in the source is there to be seen.
_CHECKED_FLAGS = [
    *("-O0", HOST_DEBUG, "-fno-pie", "-fno-inline-atomics"),
    *("-fsanitize=thread,bounds", "-fsanitize-coverage=trace-pc", "-U__SANITIZE_THREAD__"),
]

# The checked build calls `warplab_NAME` for each of these, and the checked runtime defines it.
_REPLACED = [
    *("memcpy", "memmove", "memset", "malloc", "calloc", "_Znwm", "_Znam"),
    *("get_nprocs", "get_nprocs_conf", "sysconf", "sched_getaffinity"),
    "_ZNSt6thread20hardware_concurrencyEv",
    *("pthread_mutex_lock", "pthread_mutex_trylock", "pthread_mutex_unlock"),
    *("__cxa_guard_acquire", "__cxa_guard_release", "__cxa_guard_abort"),
    *(f"__atomic_compare_exchange_{size}" for size in (1, 2, 4, 8, 16)),
]
# These are renamed too, but nothing defines them: they would block or outrun the checked threads.
_STARTS_THREAD = [
    *("pthread_create", "thrd_create"),
    "_ZNSt6thread15_M_start_threadESt10unique_ptrINS_6_StateESt14default_deleteIS1_EEPFvvE",
]
_WAITS = [
    *("pthread_rwlock_rdlock", "pthread_rwlock_wrlock", "pthread_spin_lock", "pthread_once"),
    *("pthread_barrier_wait", "pthread_cond_wait", "sem_wait", "syscall"),
    "_ZNSt18condition_variable4waitERSt11unique_lockISt5mutexE",
]
_RUNTIME_SYMBOL = re.compile(r"(GOMP|GOACC|omp|__tsan|__ubsan|__atomic|warplab)_\w+")


@dataclass(frozen=True)
class OpenMpCompiler(Compiler):
    checked: bool = False
    whole_program: bool = False  # it has its own main, and is no exercise

    @property
    def runner_libraries(self) -> list[str]:
        return [
            native.RUNNER,
            *(native.OPENMP_CHECKED_RUNNER if self.checked else [native.OPENMP_REAL]),
        ]

    def compile(self, unit: Unit) -> Object:
        flags = [*unit.flags, *self._target_flags(unit)]
        renamed = [*_REPLACED, *_STARTS_THREAD, *_WAITS] if self.checked else []
        key = digest(self.toolkit.identity, flags, renamed, unit)

        def fill(draft: Path) -> None:
            self._compile(unit, flags, draft)
            self._rename(renamed, draft / "unit.o")

        with activity(f"Compiling {unit.source.name}"):
            folder = cache.entry(key, fill)
        return Object(unit, folder / "unit.o", **json.loads((folder / "unit.json").read_bytes()))

    def link(
        self,
        objects: Sequence[Object],
        libraries: Sequence[Path] = (),
        flags: Sequence[str] = (),
        stand_ins: Sequence[Path] = (),
    ) -> Path:
        # Ours come first: their static variables must be ready before the submission's, and they
        # must keep their own copy of a template, since the submission's would call back into them.
        words: list[str | Path] = ["-Wl,--whole-archive", *libraries, "-Wl,--no-whole-archive"]
        words += [built.path for built in objects]
        if self.checked:  # GCC's runtime would quietly supply whatever ours lacks
            flags = [flag for flag in flags if flag not in ("-fopenmp", "-lgomp")]
        words += self.toolkit.link_flags([*flags, "-no-pie" if self.checked else "-fopenmp"])
        words += [OUR_MAIN, "-pthread", "-ldl"]
        key = self._link_key(words, libraries, flags)
        return cache.entry(key, lambda draft: self._link(objects, words, flags, draft)) / "program"

    def _target_flags(self, unit: Unit) -> list[str]:
        language = ["-x", "c" if self.whole_program and unit.source.suffix == ".c" else "c++"]
        flags = _CHECKED_FLAGS if self.checked else _REAL_FLAGS
        return [*language, *unit.language, *_COMMON_FLAGS, *flags]

    def _compile(self, unit: Unit, flags: list[str], draft: Path) -> None:
        is_marked = self.checked and not self.whole_program
        keep = ["-save-temps=obj"] * is_marked
        command = ["g++", *flags, *keep, "-c", unit.source, "-o", draft / "unit.o"]
        done = self._run(command, Access(read=unit.visible, write=[draft]), unit.folder, draft)
        if done.status != 0:
            # A missing omp.h would be reported at the student's own line.
            if not done.timed_out and (problem := self._problem_with_empty_file()):
                raise GraderError(f"g++ cannot compile OpenMP on this machine:\n{problem}")
            raise self._compile_failure(unit, done)
        if is_marked:
            refuse_tampering((draft / "unit.ii").read_text(errors="replace"))
            for kept in ("unit.ii", "unit.s"):
                (draft / kept).unlink()
        (draft / "unit.json").write_text(json.dumps({"warnings": diagnostics.tidy(done.log)}))

    def _problem_with_empty_file(self) -> str:
        with tempfile.TemporaryDirectory(dir=settings.cache_folder()) as name:
            scratch = Path(name)
            (scratch / "empty.cpp").write_text("#include <omp.h>\n")
            empty = Unit(Path("empty.cpp"), scratch, content="")
            command = ["g++", *self._target_flags(empty), "-c", empty.source]
            done = self._run(command, Access(write=[scratch]), scratch, scratch)
        return "" if done.status == 0 else done.log[-1500:] or f"exit status {done.status}"

    def _rename(self, symbols: Sequence[str], built: Path) -> None:
        if not symbols:
            return
        command = ["objcopy", *(f"--redefine-sym={name}=warplab_{name}" for name in symbols), built]
        done = self._run(command, Access(write=[built.parent]), built.parent, built.parent)
        if done.status != 0:
            raise GraderError(f"objcopy, from binutils, failed:\n{done.log[-1500:]}")

    def _missing_calls(self, log: str) -> set[str]:
        return set()  # there is no CUDA runtime to refuse them

    def _link_failure(
        self, done: process.Finished, sources: Sequence[Path], flags: Sequence[str]
    ) -> Exception:
        for use in diagnostics.undefined_references(done.log):
            if not _RUNTIME_SYMBOL.fullmatch(use.symbol):
                continue
            name = use.symbol.removeprefix("warplab_")
            if name in _STARTS_THREAD and self.whole_program:
                name = "threads other than OpenMP's"
            elif name in _STARTS_THREAD:
                return BuildError(
                    f"{sources[0]}: error: this file starts threads of its own."
                    "\n  In this exercise, threads must come from `#pragma omp parallel`."
                )
            line = use.line if Path(use.file).resolve() == sources[0].resolve() else None
            return UnsupportedError([_unsupported(name, sources[0], line)])
        return super()._link_failure(done, sources, flags)


def _unsupported(symbol: str, source: Path, line: int | None) -> Finding:
    return Finding(
        kind="unsupported",
        severity="error",
        message=f"the OpenMP checker does not have {symbol}, which this code calls",
        file=str(source),
        line=line,
        explanation="This is a limit of the checker, not a mistake in the program.",
        advice="Do without it: the lesson's directives are enough.",
    )
