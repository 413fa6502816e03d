"""What `grader sim` says of a program's costs: the costliest lines, then each kernel."""

from collections import Counter, defaultdict

from grader.devices import device_named
from grader.prose import duration
from grader.report.costs import cost, describe
from grader.report.findings import Launch, Place, Simulation, counters_by_line, total_counters
from grader.report.limits_of_speed import limit_name
from grader.report.wording import extent, size_in_bytes
from grader.terminal.findings import SourceLookup, place_text, show_places
from grader.terminal.page import Page, shorten

MAX_LINES = 3
MAX_KERNELS = 6


def show_costs(page: Page, simulation: Simulation, source_of: SourceLookup) -> None:
    if not simulation.launches:
        page.line("No kernel ran.")
        return
    _show_costliest_lines(page, simulation.launches, source_of)
    by_kernel: dict[str, list[Launch]] = defaultdict(list)
    for launch in simulation.launches:
        by_kernel[launch.kernel].append(launch)
    ranked = sorted(by_kernel.values(), key=lambda launches: -cost(total_counters(launches)))
    for launches in ranked[:MAX_KERNELS]:
        _show_kernel(page, launches)
    if rest := len(ranked[MAX_KERNELS:]):
        page.line(f"... and {rest} more kernels, which --json lists")
    copies = Counter(simulation.copies)
    page.gap()
    page.line(
        f"Copied {size_in_bytes(copies['bytes_to_device'])} to the device"
        f" and {size_in_bytes(copies['bytes_to_host'])} to the host."
    )
    if simulation.device:
        name = device_named(simulation.device).name
        page.prose(
            f"Times are estimates for the {name}. `grader profile` explains them.", style="dim"
        )


def _show_costliest_lines(page: Page, launches: list[Launch], source_of: SourceLookup) -> None:
    whole = max(1, cost(total_counters(launches)))
    ranked = sorted(counters_by_line(launches).items(), key=lambda item: -cost(item[1]))
    page.gap()
    page.line(
        ("Costliest lines", "bold"), " (by instructions, sectors, bank conflicts and atomics)"
    )
    page.gap()
    for place, counters in ranked[:MAX_LINES]:
        page.line((f"{place_text(place)}: ", "bold"), f"{cost(counters) / whole:.0%} of the cost")
        label = "; ".join(describe(counters))
        show_places(page, [Place(place.file, place.line, label)], source_of)


def _show_kernel(page: Page, launches: list[Launch]) -> None:
    first, counters = launches[0], total_counters(launches)
    count = sum(launch.count for launch in launches)
    shape = f"<<<{extent(first.grid)}, {extent(first.block)}>>>"
    repeats = f" and {count - 1:,} more launch{'es' * (count > 2)}" if count > 1 else ""
    page.line((shorten(first.kernel, 40), "bold"), shape, repeats)
    moved = counters["global_load_bytes"] + counters["global_store_bytes"]
    facts = [
        f"{counters['warp_instructions']:,} warp instructions",
        f"{counters['flops']:,} FLOPs on {size_in_bytes(moved)} of global memory",
        *describe(counters),
    ]
    if first.occupancy:
        limit = (
            f" (limited by {first.occupancy.limited_by})" if first.occupancy.fraction < 1 else ""
        )
        facts.append(f"theoretical occupancy {first.occupancy.fraction:.0%}{limit}")
    if seconds := sum(launch.estimated_seconds or 0 for launch in launches):
        slowest = max(launches, key=lambda launch: launch.estimated_seconds or 0)
        facts.insert(0, f"an estimated {duration(seconds)}, limited by {limit_name(slowest)}")
    page.prose("; ".join(facts), "  ")
