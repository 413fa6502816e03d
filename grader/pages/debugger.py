"""What a page hands to the debugger's script."""

import base64
import gzip
import json
from dataclasses import asdict, dataclass

from grader.digests import digest
from grader.pages.source import highlighted_lines
from grader.report import wording
from grader.report.moments import Debugged, of_finding, of_first_mismatch

MAX_LAUNCHES = 200
MAX_MOMENTS = 4  # of each kind


@dataclass(frozen=True)
class Debugger:
    source: str  # the address that gives its data, or the id of the element that holds it
    packed: str = ""


def embedded(debugged: Debugged, subject: str, command: str) -> Debugger:
    """`command` records the same run again. The word OPTIONS in it stands for another block."""
    text = json.dumps(session_of(debugged, subject) | {"command": command})
    packed = base64.b64encode(gzip.compress(text.encode(), 6, mtime=0)).decode()
    return Debugger(f"recordings-{digest(packed)[:12]}", packed)


def session_of(debugged: Debugged, subject: str) -> dict[str, object]:
    case, launches = debugged.case, debugged.launches
    moments = [
        *map(of_finding, debugged.findings[:MAX_MOMENTS]),
        *of_first_mismatch(case, launches),
    ]
    shapes = {each.number: (each.kernel, each.grid, each.block) for each in launches[:MAX_LAUNCHES]}
    shapes |= {
        each.launch: (each.kernel, each.grid, each.block_shape) for each in debugged.recordings
    }
    return {
        "subject": f"{subject}, {wording.case_title(case)}" if case else subject,
        "start": asdict(debugged.start),
        "moments": [*map(asdict, moments)],
        "sources": {file: highlighted_lines(text) for file, text in debugged.sources.items()},
        "recordings": [*map(asdict, debugged.recordings)],
        "launches": [
            {"number": number, "kernel": kernel, "grid": grid, "block": block}
            for number, (kernel, grid, block) in sorted(shapes.items())
        ],
        "calls": [asdict(call) | {"text": wording.call_text(call)} for call in debugged.calls],
        "outputs": [
            {"name": each.name, "states": each.states, "wrong": [*map(asdict, each.wrong)]}
            for each in (case.maps if case else [])
        ],
    }
