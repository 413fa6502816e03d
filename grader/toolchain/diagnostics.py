"""Puts what the compiler, assembler and linker print into the form `file:line: error: ...`."""

import re
import signal
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from grader.isolation import process
from grader.report.findings import Finding

_NVCC_PLACE = re.compile(r"^(\S.*?)\((\d+)\): ", re.MULTILINE)
_MAX_LOG = 20_000  # characters
_NOISE = re.compile(
    r"^(\d+ (catastrophic )?errors? detected in|Remark: The warnings can be|ptxas info"
    r"|\s+\d+ bytes stack frame|[Cc]ompilation terminated|collect2: error"
    r"|nvcc warning : Support for offline).*\n?",
    re.MULTILINE,
)
_HEADLINE = re.compile(r"^\S.*?\b(?:error|warning|fatal)\b[^:\n]*:", re.MULTILINE)
_ERROR = re.compile(r"^(?!.*?: warning\b)\S.*?\b(?:error|fatal)\b[^:\n]*:", re.MULTILINE)
_CONTEXT = re.compile(r"In file included from |\S.*: (?:In|At) ")
_UNDEFINED = re.compile(r"^(?:.*ld: )?(.*?):(?:(\d+):|\()?.*undefined reference to `(.+)'$", re.M)
_DUPLICATE = re.compile(r"multiple definition of `(.+?)'")
_OUTSIDE_SIGNALS = (signal.SIGKILL, signal.SIGTERM, signal.SIGHUP, signal.SIGINT)
# Quoted source lines are indented, so a comment in one cannot match.
_MACHINE_FAULT = re.compile(
    r"^\S.*(?:died due to signal (?:1|2|9|15)\b|terminated with signal (?:1|2|9|15)\b"
    r"|(?:Killed|Terminated|Hangup|Interrupt) signal terminated program"
    r"|: (?:Resource temporarily unavailable|Input/output error|No space left on device"
    r"|Disk quota exceeded|Stale file handle|Too many open files in system)).*"
    r"|^(?:Killed|Terminated|Hangup)$",
    re.MULTILINE,
)
_OUT_OF_MEMORY = re.compile(r"out of memory|memory exhausted|Cannot allocate memory|bad_alloc")


class BuildError(Exception):
    """The user's code does not build. The message is the tools' own, tidied."""

    def __init__(self, log: str, *, is_inconclusive: bool = False) -> None:
        super().__init__(log)
        self.is_inconclusive = is_inconclusive  # a fault of the machine could look the same


class UnsupportedError(Exception):
    """The user's code needs something that the OpenMP checker does not have."""

    def __init__(self, findings: list[Finding]) -> None:
        super().__init__(findings[0].message)
        self.findings = findings

    def renamed(self, rename: Callable[[str], str]) -> "UnsupportedError":
        return UnsupportedError(
            [replace(found, file=found.file and rename(found.file)) for found in self.findings]
        )


@dataclass(frozen=True)
class Reference:
    """A use of a symbol that nothing defines."""

    symbol: str
    file: str
    line: int | None


def machine_fault(done: process.Finished) -> str:
    """What the machine did to a tool that failed, such as killing it. Empty if nothing."""
    for number in _OUTSIDE_SIGNALS:
        if done.status in (-number, 128 + number) and not done.timed_out:
            return f"it was stopped from outside, by {number.name}"
    said = _MACHINE_FAULT.search(done.log)
    return said[0] if said else ""


def ran_out_of_memory(log: str) -> bool:
    return bool(_OUT_OF_MEMORY.search(log))


def gist(log: str) -> str:
    """The first line that reports an error, or else the first."""
    error = re.search(r"^.*\b(?:error|fatal)\b.*", log, re.MULTILINE)
    return (error[0] if error else log.strip().partition("\n")[0])[:300]


def tidy(log: str) -> str:
    """Put errors before warnings, and drop the repeats that nvcc prints for each of its passes."""
    text = _NOISE.sub("", _NVCC_PLACE.sub(r"\1:\2: ", log[: 50 * _MAX_LOG]))
    messages = dict.fromkeys(message.strip("\n") for message in _messages(text))
    ordered = sorted(filter(None, messages), key=lambda message: not _ERROR.search(message))
    return re.sub(r"\n{3,}", "\n\n", "\n\n".join(ordered))[:_MAX_LOG].strip("\n")


def _messages(log: str) -> list[str]:
    """Split a log into its errors and warnings, each with the context that g++ puts before it."""
    messages = [""]
    for line in log.splitlines(keepends=True):
        if _HEADLINE.search(messages[-1]) and (_HEADLINE.match(line) or _CONTEXT.match(line)):
            messages.append("")
        messages[-1] += line
    return messages


def tidy_assembler(log: str, source: Path) -> str:
    """ptxas speaks of mangled names, hexadecimal sizes and lines of a file that nobody sees."""
    text = re.sub(
        r"^ptxas (?:.*, line \d+; )?(error|fatal|warning) *: ",
        lambda match: f"{source}: {match[1].replace('fatal', 'error')}: ",
        tidy(log),
        flags=re.MULTILINE,
    )
    text = re.sub(r"0x([0-9a-f]+)(?= bytes| max)", lambda match: str(int(match[1], 16)), text)
    symbols = sorted(set(re.findall(r"\b_Z\w+", text)))[:50]
    if not symbols:
        return text
    names = dict(zip(symbols, process.run(["c++filt", *symbols]).log.splitlines(), strict=False))
    return re.sub(r"\b_Z\w+", lambda match: names.get(match[0], match[0]), text)


def undefined_references(log: str) -> list[Reference]:
    return [
        Reference(symbol, file, int(line) if line else None)
        for file, line, symbol in _UNDEFINED.findall(log)
    ]


def link_failure(log: str, sources: Sequence[Path], flags: Sequence[str] = ()) -> BuildError | None:
    """What a failed link means for the user. None if the cause is nothing that they wrote."""
    main_source = sources[0]
    if duplicate := _DUPLICATE.search(log):
        symbol = duplicate[1]
        advice = " Remove yours: the tests bring their own." if "libwarplab" in log else ""
        place = _place(_find_in(sources, symbol), main_source)
        return BuildError(f"{place}: error: `{symbol}` is defined twice.{advice}")

    missing = re.search(r"cannot find ([^\s:]+)", log)
    if missing and missing[1] in flags:
        return BuildError(f"{main_source}: error: the linker cannot find {missing[1]}")

    uses: dict[str, Reference] = {}
    for use in undefined_references(log):
        in_sources = any(Path(use.file).resolve() == source.resolve() for source in sources)
        uses.setdefault(use.symbol, use if in_sources else _find_in(sources, use.symbol))
    if any(symbol.startswith("warplab::") for symbol in uses) and "libwarplab" in log:
        return None
    if uses:
        return BuildError("\n".join(_undefined_message(use, main_source) for use in uses.values()))
    if re.search(r"relocation truncated|File size limit|memory exhausted|discarded section", log):
        return BuildError(f"{main_source}: error: the program is too large to link\n{tidy(log)}")
    return None


def _find_in(sources: Sequence[Path], symbol: str) -> Reference:
    """The first line that names the symbol, for when the linker gave none of the user's."""
    name = re.escape(symbol.split("(")[0].split("::")[-1].removesuffix("_v2"))
    for source in sources:
        lines = source.read_text(encoding="utf-8", errors="replace").split("\n")
        for number, line in enumerate(lines, 1):
            if re.search(rf"\b{name}\b", line.split("//")[0]):
                return Reference(symbol, str(source), number)
    return Reference(symbol, "", None)


def _place(use: Reference, fallback: Path) -> str:
    return f"{use.file or fallback}{f':{use.line}' if use.line else ''}"


def _undefined_message(use: Reference, fallback: Path) -> str:
    message = f"{_place(use, fallback)}: error: nothing defines `{use.symbol}`."
    if re.match(r"(omp|GOMP)_", use.symbol):
        return f"{message}\n  Host code that uses OpenMP needs `-Xcompiler -fopenmp`."
    if use.symbol == "main":
        return f"{message}\n  A program needs a main function."
    return f"{message}\n  Check the function's name and the type of each parameter, const included."
