"""A launch that is shared out over cores has the very outcome of one core."""

import pytest
from support import ROOT, simulate, stated_flags

pytestmark = pytest.mark.slow

MANY_BLOCKS = ROOT / "tests/sim/programs/many-blocks.cu"


def same_on_one_core_and_three(source, *flags):
    one, three = (simulate(source, *stated_flags(source), *flags, "--cores", n) for n in (1, 3))
    assert (three.status, three.stdout, three.report) == (one.status, one.stdout, one.report)
    return three


@pytest.mark.parametrize(
    ("tangle", "kind"),
    [(0, None), (1, "race"), (2, "race"), (3, None), (4, "out-of-bounds"), (5, None), (6, "race")],
)
def test_output_findings_counters_and_estimates_are_the_same(tangle, kind):
    outcome = same_on_one_core_and_three(MANY_BLOCKS, "-DSHOW_SUMS", f"-DTANGLE={tangle}")
    assert [error["kind"] for error in outcome.errors[:1]] == ([kind] if kind else [])
    assert len(outcome.report["launches"]) == 4


@pytest.mark.parametrize("name", ["mma-product.cu", "wgmma-product.cu"])
def test_so_are_those_of_pipelines_and_clusters(name):
    outcome = same_on_one_core_and_three(ROOT / "tests/sim/pipelines" / name, "-DSIDE=512")
    assert outcome.stdout == "ok\n"
