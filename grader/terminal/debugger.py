"""The report of `grader debug`: what went wrong, a thread's path, and how its result was made."""

from collections.abc import Sequence
from itertools import islice

from grader.prose import sentence
from grader.report import wording
from grader.report.findings import Place
from grader.report.moments import Debugged
from grader.report.provenance import provenance
from grader.report.replay import Access, EffectKind, PathStep
from grader.terminal.findings import place_text, show_findings
from grader.terminal.page import Page
from grader.terminal.tables import show_tables
from grader.terminal.thread_path import PathWriter

MAX_REMARKS = 40
MAX_CALLS = 40


def show_debugged(
    page: Page, debugged: Debugged, path: Sequence[PathStep], *, all_turns: bool
) -> None:
    _show_what_went_wrong(page, debugged)
    start, recording = debugged.start, debugged.recording_of(debugged.start)
    if recording is None:
        _show_calls(page, debugged)
        return
    who = f"Thread {wording.position(start.thread)} of block {wording.position(start.block)}"
    shape = f"<<<{wording.extent(recording.grid)}, {wording.extent(recording.block_shape)}>>>"
    page.gap()
    page.prose(f"{who}, in launch {start.launch}: {recording.kernel}{shape}", style="bold")
    if start.element and not start.line:
        page.prose(f"No thread is known to have written {start.element}. This is the likeliest.")
    page.gap()
    writer = PathWriter(page, debugged.sources, all_turns=all_turns)
    writer.show(path)
    page.gap()
    if recording.is_cut_short:
        page.prose("The recording ends here, at its limit. The block ran on.")
    if result := _result_of(path, start.element):
        _show_provenance(page, result)
    page.gap()
    more = "--all shows every step, " * writer.has_left_out
    page.prose(
        f"{more}--thread X,Y,Z follows another thread,"
        " and --html FILE steps through the whole block in a browser.",
        style="dim",
    )


def _show_what_went_wrong(page: Page, debugged: Debugged) -> None:
    case = debugged.case
    if case:
        verdict = "fails" if case.fails else "passes"
        page.prose(sentence(f"{wording.case_title(case)} {verdict}"), style="bold")
        if case.schedule:
            page.prose(wording.schedule_text(case))
    show_findings(page, debugged.findings[:1], debugged.sources.get)
    if case and case.failure:
        first = [f"{wording.mismatch_text(bad)}." for bad in case.failure.mismatches[:1]]
        page.prose(" ".join([sentence(case.failure.message), *first]))
        page.gap()
        show_tables(page, case.tables)


def _show_calls(page: Page, debugged: Debugged) -> None:
    page.gap()
    has_launches = any(call.launch for call in debugged.calls)
    calls = "The host's CUDA calls:" if debugged.calls else "The host made no CUDA call."
    page.line(("No kernel ran. " * (not has_launches) + calls, "bold"))
    page.gap()
    for call in debugged.calls[:MAX_CALLS]:
        place = place_text(Place(call.file, call.line))
        page.line((f"  {place}  ", "dim"), (wording.call_text(call), "red" if call.error else ""))
    if rest := len(debugged.calls[MAX_CALLS:]):
        page.line((f"  ... and {rest} more", "dim"))
    page.gap()
    if has_launches:
        page.prose("--launch N follows a thread of one of those kernels.", style="dim")


def _result_of(path: Sequence[PathStep], element: str | None) -> Access | None:
    """Return the thread's last write of the wrong element, or else of any global memory."""
    writes = [each for step in path for each in step.of_kind(EffectKind.WRITE)]
    results = [each for each in reversed(writes) if each.holder and each.holder.space == "global"]
    return next(
        (each for each in results if each.own_name == element), results[0] if results else None
    )


def _show_provenance(page: Page, result: Access) -> None:
    page.gap()
    page.line((f"Where {result.own_name} came from", "bold"))
    page.gap()
    remarks = [*islice(provenance(result), MAX_REMARKS + 1)]
    for remark in remarks[:MAX_REMARKS]:
        indent = "  " * (remark.depth + 1)
        lead = f"{indent}{remark.fact}{': ' * bool(remark.fact and remark.reason)}"
        if remark.reason:
            page.prose(remark.reason, (lead, "cyan"), hang=f"{indent}    ")
        else:
            page.line((lead, "cyan"))
    if len(remarks) > MAX_REMARKS:
        page.line(("  ... and more, which the page shows", "dim"))
