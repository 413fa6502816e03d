"""Holds `grader sim` to tests/corpus/ and tests/sim/. tests/corpus/README.md gives the rules."""

import json
from pathlib import Path

import pytest
from support import ROOT, marked_lines, simulate, stated_flags

CORPUS = ROOT / "tests/corpus"
QUICK = {"vector-add.cu", "transpose-no-barrier.cu", "vector-add-no-guard.cu", "transpose.cu"}
OUR_KINDS = {"unsupported", "too-large"}
EXPECT = "// expect: "


def recorded(part):
    records = json.loads((CORPUS / part / "expected.json").read_text())
    return [(CORPUS / part / name, record) for name, record in records.items()]


def each(rows):
    return [
        pytest.param(
            source,
            *rest,
            id=f"{source.parent.name}/{source.stem}",
            marks=[] if source.name in QUICK else [pytest.mark.slow],
        )
        for source, *rest in rows
    ]


def run(source, *flags):
    outcome = simulate(source, *stated_flags(source), *flags)
    assert outcome.report, outcome.stderr
    if any(error["kind"] in OUR_KINDS for error in outcome.errors):
        assert outcome.status == 3
    else:
        assert outcome.status == int(outcome.report["exit_code"] != 0 or bool(outcome.errors))
    return outcome


def counters_by_kernel(outcome):
    return {launch["kernel"]: launch["counters"] for launch in outcome.report["launches"]}


def expectation(source):
    first_line = source.read_text().partition("\n")[0]
    return first_line.removeprefix(EXPECT).split() if first_line.startswith(EXPECT) else None


def own_output(source):
    beside = source.with_suffix(".out")
    return {"stdout": beside.read_text() if beside.exists() else "ok\n"}


OWN = sorted((ROOT / "tests/sim").glob("*/*.cu"))
CORRECT = recorded("programs") + recorded("counters")
CORRECT += [(source, own_output(source)) for source in OWN if not expectation(source)]
FAULTY = recorded("faults") + [(source, {}) for source in OWN if expectation(source)]


@pytest.mark.parametrize(("source", "record"), each(CORRECT))
def test_correct_program(source, record):
    outcome = run(source)
    assert outcome.errors == []
    assert outcome.stdout == record["stdout"]
    for kernel, counters in record.get("kernels", {}).items():
        expected = {name: count for name, count in counters.items() if name.startswith("global_")}
        counted = counters_by_kernel(outcome)[kernel]
        assert {name: counted[name] for name in expected} == expected, kernel


@pytest.mark.slow
def test_bank_conflicts_match_the_profiler_on_nine_kernels_in_ten():
    agrees = {}
    for source, record in recorded("counters"):
        if "__shared__" in source.read_text():
            counted = counters_by_kernel(run(source))
            for kernel, counters in record["kernels"].items():
                conflicts = counted[kernel]["shared_bank_conflicts"]
                agrees[kernel] = conflicts == counters["shared_bank_conflicts"]
    assert sum(agrees.values()) >= 0.9 * len(agrees) > 0, agrees


@pytest.mark.parametrize(("source", "record"), each(FAULTY))
def test_fault_is_named_first(source, record):
    kind, *severity = expectation(source)
    patience = ["--max-block-steps", 5_000_000] if kind in ("endless-loop", "deadlock") else []
    findings = run(source, *patience).report["findings"]
    assert [finding["kind"] for finding in findings[:1]] == [kind]
    first = findings[0]
    assert first["severity"] == (severity or ["error"])[0] or record.get("may_be_warning")
    if marked := marked_lines(source):
        assert Path(first["file"]).name == source.name
        assert first["line"] in marked


@pytest.mark.parametrize(
    "source", each([source] for source, _ in FAULTY if "FIXED" in source.read_text())
)
def test_repair_is_clean(source):
    outcome = run(source, "-D", "FIXED")
    assert outcome.report["findings"] == []
    assert outcome.stdout == "ok\n"
