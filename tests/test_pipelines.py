"""Matrix products on the tensor cores: their mistakes, counters, estimates and traces."""

import pytest
from support import ROOT, line_of, simulate, stated_flags, with_report

pytestmark = pytest.mark.slow

FOLDER = ROOT / "tests/sim/pipelines"
WMMA, MMA, WGMMA = (FOLDER / f"{name}-product.cu" for name in ("wmma", "mma", "wgmma"))
EACH = pytest.mark.parametrize("source", [WMMA, MMA, WGMMA], ids=lambda source: source.stem)


def run(source, *flags):
    return simulate(source, *stated_flags(source), *flags)


@pytest.mark.parametrize(
    ("source", "mistake", "kind", "tag", "words"),
    [
        (WMMA, "RowsNotAligned", "misaligned", "load", "16-byte"),
        (WMMA, "RefillsTooSoon", "race", "load", "races with a write"),
        (MMA, "WaitsForTooFew", "race", "load", "copy that has not finished"),
        (MMA, "NeverCommits", "race", "load", "copy that has not finished"),
        (MMA, "NoBarrierAfterWait", "race", "load", "after that wait"),
        (MMA, "RefillsTooSoon", "race", "load", "finish with the tile"),
        (WGMMA, "WrongParity", "race", "multiply", "parity"),
        (WGMMA, "TooFewBytes", "deadlock", "await", "brought 16 bytes more"),
        (WGMMA, "TooManyBytes", "deadlock", "await", "expects 32768 bytes more"),
        (WGMMA, "WrongCount", "deadlock", "await", "1 of its 2 arrivals"),
        (WGMMA, "NoBarrierAfterInit", "race", None, "cluster"),
        (WGMMA, "ReleasesTooSoon", "race", None, "tile"),
        (WGMMA, "UsesSumsTooSoon", "race", "multiply", "before it is waited for"),
        (WGMMA, "NoProxyFence", "race", "store", "fence.proxy.async"),
        (WGMMA, "ExitsDuringStore", "race", "store", "exits before this bulk copy"),
        (WGMMA, "MapNotGridConstant", "invalid-call", "copy", "__grid_constant__"),
        (WGMMA, "HalfAWarpgroup", "barrier-divergence", "multiply", "warp 10 "),
        (WGMMA, "TileNotAligned", "misaligned", "copy", "multiple of 128"),
    ],
    ids=lambda value: getattr(value, "stem", value),
)
def test_each_mistake_is_named_first(source, mistake, kind, tag, words):
    first = run(source, f"-DMISTAKE={mistake}").report["findings"][0]
    assert first["kind"] == kind
    assert tag is None or first["line"] in lines_of_statement(source, tag)
    assert words in str(first)


def lines_of_statement(source, tag):
    """The formatter may wrap a statement, and nvcc may then name any of its lines."""
    tagged = line_of(source, tag)
    return range(tagged - 2, tagged + 3)


def test_data_is_not_there_until_it_is_waited_for():
    assert run(MMA, "-DMISTAKE=WaitsForTooFew").stdout == "wrong\n"


def test_unset_padding_is_reported_only_if_its_rows_are_used():
    source = FOLDER / "wmma-padding-unset.cu"
    [error] = run(source, "-DROWS_USED=6").errors
    assert (error["kind"], error["line"]) == ("uninitialized-read", line_of(source, "load"))


@EACH
@pytest.mark.parametrize("schedule", ["reversed", "interleaved", "shuffled"])
def test_a_right_pipeline_is_right_under_every_schedule(source, schedule):
    outcome = run(source, "--schedule", schedule)
    assert (outcome.stdout, outcome.report["findings"]) == ("ok\n", [])


@pytest.mark.parametrize(
    ("source", "rereads"),
    [(WMMA, 2 * 4), (MMA, 2 * 2), (WGMMA, 2 + 1)],
    ids=["wmma", "mma", "wgmma"],
)
def test_counters_follow_from_the_shapes(source, rereads):
    counters = run(source).report["launches"][0]["counters"]
    assert counters["tensor_flops"] == counters["flops"] == 2 * 256**3
    assert counters["global_load_bytes"] == rereads * 256**2 * 2
    assert counters["global_store_bytes"] == 256**2 * 4


def test_a_swizzled_tile_has_no_bank_conflicts():
    assert run(MMA).report["launches"][0]["counters"]["shared_bank_conflicts"] == 0


def test_estimates_rank_the_three_as_a_card_does():
    launches = [
        with_report(
            "profile", source, *stated_flags(source), "-DSIDE=2048", "--device", "h100"
        ).report["launches"][0]
        for source in (WMMA, MMA, WGMMA)
    ]
    wmma, mma, wgmma = (launch["estimated_seconds"] for launch in launches)
    assert wmma > mma > wgmma > 2 * 2048**3 / 1.1e15


@EACH
def test_the_debugger_follows_a_product(source):
    thread = "128" if source == WGMMA else "0"
    trace = with_report(
        "debug", source, *stated_flags(source), "-DSIDE=256", "--thread", thread
    ).report
    tag = "load" if source == MMA else "multiply"
    assert any(step["line"] in lines_of_statement(source, tag) for step in trace["steps"])


def test_the_debugger_shows_a_copy_landing_at_its_wait():
    source = ROOT / "tests/corpus/faults/async-read-before-wait.cu"
    steps = with_report("debug", source, *stated_flags(source), "-DFIXED", "--thread", "5").report[
        "steps"
    ]
    landing = next(step for step in steps if "tile[5]" in step["values"])
    assert "wait_prior" in source.read_text().splitlines()[landing["line"] - 1]
    assert landing["values"]["tile[5]"] == "6"


@pytest.mark.parametrize("schedule", ["interleaved", "shuffled"])
def test_tiles_of_several_warps_work_in_any_order(schedule):
    source = ROOT / "tests/sim/programs/tiles-of-several-warps.cu"
    outcome = simulate(source, "-arch=sm_80", "--schedule", schedule)
    assert (outcome.stdout, outcome.errors) == ("ok\n", [])


def test_the_roof_over_a_tensor_kernel_is_that_of_the_tensor_cores(tmp_path):
    page = tmp_path / "report.html"
    simulate(MMA, "-arch=sm_80", "--html", page)
    assert "for halves on its tensor cores" in page.read_text()
    assert "so memory caps it" in page.read_text()
