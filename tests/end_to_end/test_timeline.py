"""Graphs, several devices and NVTX on the timeline of `grader profile`."""

import json
import re

import pytest
from support import grader, write

pytestmark = pytest.mark.slow

NAMED = r"""
#include <nvtx3/nvtx3.hpp>

struct own_domain { static constexpr char const* name{"own"}; };
struct kept_words { static constexpr char const* message{"registered"}; };
__global__ void fill(int* out) { out[blockIdx.x * blockDim.x + threadIdx.x] = 1; }

int main() {
  NVTX3_FUNC_RANGE();
  int *data, *other;
  cudaMalloc(&data, 1 << 20);
  cudaMalloc(&other, 1 << 20);
  nvtxRangePushA("<b>set\x1b[31m\nup</b> {{ 7*7 }}");
  cudaMemset(data, 0, 1 << 20);
  nvtxRangePop();
  nvtxMarkW(L"r\u00e9ady");

  cudaStream_t trunk, side;
  cudaEvent_t event;
  cudaGraph_t graph;
  cudaGraphExec_t exec;
  cudaStreamCreate(&trunk);
  cudaStreamCreate(&side);
  cudaEventCreate(&event);
  cudaStreamBeginCapture(trunk, cudaStreamCaptureModeGlobal);
  cudaEventRecord(event, trunk);
  cudaStreamWaitEvent(side, event);
  fill<<<8, 256, 0, trunk>>>(data);
  fill<<<8, 256, 0, side>>>(other);
  cudaEventRecord(event, side);
  cudaStreamWaitEvent(trunk, event);
  cudaStreamEndCapture(trunk, &graph);
  cudaGraphInstantiate(&exec, graph);
  for (int turn = 0; turn < 2; ++turn) {
    const nvtx3::scoped_range_in<own_domain> range{
        nvtx3::registered_string_in<own_domain>::get<kept_words>()};
    cudaGraphLaunch(exec, trunk);
  }

  int* far;
  cudaSetDevice(1);
  cudaMalloc(&far, 1 << 16);
  const nvtxRangeId_t range = nvtxRangeStartA("to the peer");
  cudaMemcpyPeer(far, 1, data, 0, 1 << 16);
  nvtxRangeEnd(range);
  for (int* array : {data, other, far}) cudaFree(array);
}
"""


@pytest.fixture(scope="module")
def profiled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("timeline")
    source, report, page = write(folder / "named.cu", NAMED), folder / "a.json", folder / "a.html"
    outcome = grader(
        "profile", "--backend", "sim", source, "--gpus", 2, "--json", report, "--html", page
    )
    assert outcome.status == 0, outcome.stderr
    return outcome.stdout, json.loads(report.read_text())["timeline"], page.read_text()


def of_kind(spans, kind):
    return [span for span in spans if span["kind"] == kind]


def test_a_range_covers_the_work_that_was_queued_in_it(profiled):
    _, spans, _ = profiled
    set_up, first, second, peer, whole = of_kind(spans, "range")
    (fill,), (copy,), (mark,) = (of_kind(spans, kind) for kind in ("fill", "copy", "mark"))
    assert [first["name"], second["name"], whole["name"]] == ["registered", "registered", "main"]
    assert (set_up["start"], set_up["end"]) == (fill["start"], fill["end"])
    assert (peer["start"], peer["end"]) == (copy["start"], copy["end"])
    assert whole["start"] == 0 and whole["end"] == max(span["end"] for span in spans)
    assert mark["start"] == fill["end"] and copy["start"] == second["end"]
    assert mark["name"] == "réady" and set_up["line"] == 13


def test_a_graphs_branches_overlap_and_each_device_has_its_rows(profiled):
    shown, spans, _ = profiled
    left, right, again, _ = of_kind(spans, "kernel")
    assert (left["branch"], right["branch"]) == (0, 1)
    assert right["start"] < left["end"] and right["end"] <= again["start"] + 1e-12
    assert of_kind(spans, "copy")[0]["direction"] == "to-peer"
    assert re.search(r"device 0, stream 1, branch 1 +█.*\n +device 1, default stream +=", shown)


def test_a_ranges_name_stays_text(profiled):
    shown, _, page = profiled
    assert re.search(r"ranges +\[main-+\]", shown) and re.search(r"registered +.*2 times", shown)
    assert "\x1b" not in shown and "<b>set" in shown and "up</b> {{ 7*7 }}" in shown
    assert "<b>set" not in page and "&lt;b&gt;set" in page
