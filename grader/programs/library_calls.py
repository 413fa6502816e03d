"""What a program's calls of cuBLAS and cuRAND cost. They are on the timeline, but no launches."""

from collections import defaultdict

from grader.prose import counted, duration
from grader.report.findings import Simulation

_MOST_SPANS = 2000  # that a timeline keeps


def library_costs(simulation: Simulation) -> list[str]:
    """Return a sentence for each function that was called."""
    times = defaultdict(list)
    for span in simulation.timeline:
        if span.kind == "kernel" and span.name.startswith(("cublas", "curandGenerate")):
            times[span.name].append(span.end - span.start)
    own = {launch.kernel for launch in simulation.launches}
    later = " Later ones are not counted." * (len(simulation.timeline) >= _MOST_SPANS)
    return [
        f"{name}: an estimated {duration(sum(each))} in {counted(len(each), 'call')}.{later}"
        for name, each in times.items()
        if name not in own
    ]
