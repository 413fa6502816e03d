"""Says what a source line's counters mean."""

from collections import Counter
from collections.abc import Iterator

from grader.prose import number

SECTOR_BYTES = 32
WARP_LANES = 32

_COSTS = [
    "warp_instructions",
    "global_load_sectors",
    "global_store_sectors",
    "shared_bank_conflicts",
    "global_atomics",
    "shared_atomics",
]


def cost(counters: Counter[str]) -> int:
    """A rough ranking, not a time: each instruction, sector, conflict and atomic counts one."""
    return sum(counters[name] for name in _COSTS)


def describe(counters: Counter[str]) -> Iterator[str]:
    """Clauses about the line's memory traffic and idle lanes."""
    for access, verb in (("load", "reads"), ("store", "writes")):
        if requests := counters[f"global_{access}_requests"]:
            sectors = counters[f"global_{access}_sectors"] / requests
            needed = max(1, counters[f"global_{access}_bytes"] / SECTOR_BYTES / requests)
            waste = f", where {number(needed)} would do" if sectors > 1.2 * needed else ""
            yield f"{verb} {number(sectors)} sector{'s' * (sectors != 1)} a request{waste}"
    if conflicts := counters["shared_bank_conflicts"]:
        ways = 1 + conflicts / max(1, counters["shared_ideal_wavefronts"])
        yield f"{number(ways)}-way bank conflicts"
    if atomics := counters["global_atomics"] + counters["shared_atomics"]:
        yield f"{atomics:,} atomic{'s' * (atomics != 1)}"
    if divergent := counters["divergent_branches"]:
        yield f"{divergent:,} of {counters['branches']:,} branches diverge"
    if instructions := counters["warp_instructions"]:
        lanes = counters["active_lanes"] / instructions
        if lanes < 0.9 * WARP_LANES:
            yield f"{number(lanes)} of {WARP_LANES} lanes active"
