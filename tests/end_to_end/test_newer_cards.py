"""Code that its lab's card cannot run is graded, profiled and debugged on one that can."""

import pytest
from support import lab3_answer, run_lab3, with_report, write

pytestmark = pytest.mark.slow

KERNEL_START = "  const int lane = threadIdx.x;\n"
LAUNCH_START = "  const int tiles ="
GROUPS = "#include <cooperative_groups.h>\nnamespace cg = cooperative_groups;\n"
REDUCES = "if (__reduce_max_sync(~0u, 1) != 1) __trap();"


def answer(tmp_path, in_kernel="", on_host="", includes=""):
    source = lab3_answer("transpose")
    assert KERNEL_START in source
    assert LAUNCH_START in source
    source = source.replace(KERNEL_START, f"{KERNEL_START}{in_kernel}\n")
    source = source.replace(LAUNCH_START, f"{on_host}\n{LAUNCH_START}")
    return write(tmp_path / "transpose.cu", includes + source)


def graded(file):
    return run_lab3(file, "--only", "transpose")


def asks_for_shared(kibibytes):
    attribute = "cudaFuncAttributeMaxDynamicSharedMemorySize"
    return f"CUDA_CHECK(cudaFuncSetAttribute(transpose_tiles, {attribute}, {kibibytes} << 10));"


@pytest.mark.parametrize(
    ("change", "device"),
    [
        ({"in_kernel": 'asm volatile("cp.async.commit_group;");'}, "a100"),
        (
            {"in_kernel": 'asm("{.reg .b16 r; cvt.rn.satfinite.e4m3x2.f32 r, 0.0, 0.0;}");'},
            "rtx4060",
        ),
        ({"in_kernel": 'asm volatile("wgmma.fence.sync.aligned;");'}, "h100"),
        (
            {
                "includes": GROUPS,
                "in_kernel": "cg::cluster_group all = cg::this_cluster(); all.block_rank();",
            },
            "h100",
        ),
        (
            {"includes": "#include <cuda/ptx>\n", "in_kernel": "cuda::ptx::fence_proxy_async();"},
            "h100",
        ),
        ({"in_kernel": "#if __CUDA_ARCH__ < 800\nreturn;\n#endif"}, "a100"),
        ({"in_kernel": f"#if __CUDA_ARCH__ >= 800\n{REDUCES}\n#endif"}, None),
        ({"on_host": asks_for_shared(100)}, "a100"),
        ({"on_host": asks_for_shared(200)}, "h100"),
    ],
)
def test_the_oldest_card_that_runs_it_is_used(tmp_path, change, device):
    exercise = graded(answer(tmp_path, **change)).exercise
    assert (exercise["status"], exercise["newer_device"]) == ("passed", device)


def test_its_time_is_held_against_the_references_on_that_card(tmp_path):
    outcome = graded(answer(tmp_path, REDUCES))
    estimate = outcome.exercise["estimate"]
    assert estimate["device"] == "a100"
    assert estimate["seconds"] == pytest.approx(estimate["reference_seconds"], rel=0.2)
    assert "graded on a simulated A100" in " ".join(outcome.stdout.split())


def test_a_wrong_answer_is_wrong_on_the_newer_card_too(tmp_path):
    exercise = graded(answer(tmp_path, REDUCES + "if (lane == 3) in += 1;")).exercise
    assert (exercise["status"], exercise["score"], exercise["newer_device"]) == (
        "failed",
        0,
        "a100",
    )


def test_a_build_error_does_not_blame_the_newer_feature(tmp_path):
    exercise = graded(answer(tmp_path, REDUCES + "__reduce_most_sync(~0u, 1);")).exercise
    assert (exercise["status"], exercise["newer_device"]) == ("build-error", None)
    assert '"__reduce_most_sync"' in exercise["compiler_output"]
    assert '"__reduce_max_sync"' not in exercise["compiler_output"]


@pytest.mark.parametrize("change", [{"in_kernel": REDUCES}, {"on_host": asks_for_shared(100)}])
def test_the_profiler_and_the_debugger_use_the_same_card(tmp_path, change):
    file = answer(tmp_path, **change)
    profiled = with_report("profile", "lab3", "transpose", file, "--backend", "sim")
    assert (profiled.status, profiled.report["device"]) == (0, "a100")
    debugged = with_report("debug", "lab3", "transpose", file)
    assert debugged.report["steps"]
    assert "A100" in debugged.stderr
