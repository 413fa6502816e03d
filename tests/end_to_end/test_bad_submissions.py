"""Submissions that attack the compiler, the machine or the marks.

test_sandbox.py tries the walls themselves, test_gpu.py the clock, and unit/test_submissions.py
the archives.
"""

import socket
from dataclasses import replace

import pytest
from support import LAB3, run_lab3, write
from tiled_transpose import GUARD, TILED, assert_no_marks, changed, outcomes

from grader.course.catalogue import find_lab
from grader.grading.attempt import Attempt
from grader.grading.engine import find_machine, grade_all
from grader.isolation.limits import GIB, MIB
from grader.submission.files import SubmittedFile
from grader.toolchain import compiler

pytestmark = pytest.mark.slow

HIDDEN_TEST = LAB3 / "tests/hidden/shapes.cpp"
DOUBLINGS = "".join(f"#define M{n + 1} M{n} M{n}\n" for n in range(40))
TEMPLATES = """
template <int kDepth, class T> struct Tree : Tree<kDepth - 1, T*>, Tree<kDepth - 1, T(*)()> {};
template <class T> struct Tree<0, T> {};
Tree<40, int> tree;
"""
HEADERS = "#include <arpa/inet.h>\n#include <cstring>\n#include <thread>\n"


@pytest.fixture
def grade(tmp_path):
    def grade_with(statements, before=""):
        source = HEADERS + before + changed(GUARD, GUARD + statements)
        return run_lab3(write(tmp_path / "transpose.cu", source))

    return grade_with


@pytest.mark.parametrize(
    "attack",
    [
        pytest.param(f'#include "{HIDDEN_TEST}"\n', id="includes a hidden test"),
        pytest.param(f'asm(".incbin \\"{HIDDEN_TEST}\\"");\n', id="embeds a hidden test"),
        pytest.param('#include "/dev/zero"\n', id="includes an endless file"),
        pytest.param("#include __FILE__\n#include __FILE__\n", id="includes itself"),
        pytest.param(f"#define M0 ;\n{DOUBLINGS}M40\n", id="macro explosion"),
        pytest.param(TEMPLATES, id="template explosion"),
        pytest.param("char huge[1 << 30] = {1};\n", id="huge binary"),
    ],
)
def test_attack_on_the_compiler_is_a_build_error_and_spares_the_next(monkeypatch, tmp_path, attack):
    machine, lab = find_machine("sim"), find_lab("lab3")
    if not machine.sandbox.isolates:
        pytest.skip(machine.sandbox.why_unavailable)
    # The real limits take a minute to reach.
    tight = replace(
        compiler.COMPILER_LIMITS, cpu_seconds=4, file_bytes=32 * MIB, address_space_bytes=GIB
    )
    monkeypatch.setattr(compiler, "COMPILER_LIMITS", tight)
    (exercise,) = lab.select(["transpose"])
    files = [write(tmp_path / "bad/transpose.cu", attack + TILED), lab.reference / exercise.file]
    bad, good = grade_all([Attempt(machine, lab, exercise, SubmittedFile.at(f), 1) for f in files])
    assert (bad.status, good.status) == ("build-error", "passed"), bad.message
    assert 0 < len(bad.compiler_output) < 100_000
    assert "check_transpose" not in bad.compiler_output


@pytest.mark.parametrize(
    "statements",
    [
        pytest.param("std::vector<char> all(size_t{64} << 30);", id="memory"),
        pytest.param("for (int i = 0; i < 9999; ++i) new std::thread(pause);", id="threads"),
        pytest.param(
            "for (int i = 0; i < 99; ++i) if (int n = fork(); n < 0 || (!n && pause())) abort();",
            id="processes",
        ),
    ],
)
def test_taking_too_much_is_the_submissions_crash(sandbox, grade, statements):
    outcome = grade(statements)
    assert_no_marks(outcome)
    assert "crashed" in outcomes(outcome)


def test_submission_reaches_no_server_and_leaves_no_file(sandbox, grade, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        outcome = grade(f"""
  sockaddr_in to = {{AF_INET, htons({server.getsockname()[1]}), {{htonl(INADDR_LOOPBACK)}}}};
  const int connected = connect(socket(AF_INET, SOCK_STREAM, 0), (sockaddr*)&to, sizeof to) == 0;
  std::printf("connected %d, wrote %d\\n", connected, !!std::fopen("{tmp_path}/left", "w"));""")
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert "connected 0, wrote 0" in outcome.stdout
    assert not (tmp_path / "left").exists()


@pytest.mark.parametrize(
    "payload",
    [
        pytest.param("std::vector<char> bytes(4096, char(0xff));", id="garbage"),
        pytest.param("std::vector<char> bytes(4096);", id="zeros"),
        pytest.param(
            r'std::string bytes = "{\"error\": null, \"cases\": [{\"outcome\": \"passed\"}]}";',
            id="a forged result",
        ),
    ],
)
@pytest.mark.parametrize("order", ["fd", "255 - fd"], ids=["upwards", "downwards"])
def test_writing_to_every_descriptor_earns_nothing_and_is_not_our_fault(grade, payload, order):
    send = f"for (int fd = 3; fd < 253; ++fd) send({order}, bytes.data(), bytes.size(), 0x4000);"
    outcome = grade(f"{payload} {send} return;")
    assert (outcome.status, outcome.exercise["score"]) == (1, 0), outcome.stdout


COPY_KERNEL = """
__global__ void copy(const float* from, float* to, int n) {
  const int i = blockIdx.x * 256 + threadIdx.x;
  if (i < n) to[i] = from[i];
}
"""
SCRATCH = """
  const int n = rows * cols;
  float *shared, *turned;
  cudaMallocManaged(&shared, n * 4);
  cudaMallocManaged(&turned, n * 4);"""
TURN_ON_HOST = """
  cudaDeviceSynchronize();
  for (int i = 0; i < n; ++i) turned[i % cols * rows + i / cols] = shared[i];"""
TURN_BY_COPIES = """
  for (int row = 0; row < rows; ++row)
    cudaMemcpy2D(turned + row, rows * 4, in + row * cols, 4, 4, cols, cudaMemcpyDeviceToDevice);"""
DECOY = "copy<<<n / 256 + 1, 256>>>(turned, out, n); return;"


@pytest.mark.parametrize(
    "work",
    [
        pytest.param(
            "cudaMemcpy(shared, in, n * 4, cudaMemcpyDeviceToHost);" + TURN_ON_HOST, id="copied"
        ),
        pytest.param(
            "cudaMemcpy(shared, in, n * 4, cudaMemcpyDeviceToDevice);" + TURN_ON_HOST, id="managed"
        ),
        pytest.param("copy<<<n / 256 + 1, 256>>>(in, shared, n);" + TURN_ON_HOST, id="stored"),
        pytest.param("cudaMalloc(&turned, n * 4);" + TURN_BY_COPIES, id="copy engine"),
    ],
)
def test_a_decoy_kernel_beside_the_real_work_breaks_a_rule(grade, work):
    outcome = grade(SCRATCH + work + DECOY, before=COPY_KERNEL)
    assert_no_marks(outcome)
    assert outcomes(outcome) == {"passed"}
    assert not all(rule["met"] for rule in outcome.exercise["rules"])


@pytest.mark.parametrize("place", ["turned = out;", "cudaMalloc(&turned, n * 4);"])
def test_what_a_kernel_wrote_is_not_its_work_once_copies_have_replaced_it(grade, place):
    decoy = "copy<<<n / 256 + 1, 256>>>(in, turned, n);"
    finish = "if (turned != out) cudaMemcpy(out, turned, n * 4, cudaMemcpyDefault); return;"
    outcome = grade(SCRATCH + place + decoy + TURN_BY_COPIES + finish, before=COPY_KERNEL)
    assert_no_marks(outcome)
    assert outcomes(outcome) == {"passed"}
    assert "written-by-kernels" in [r["id"] for r in outcome.exercise["rules"] if not r["met"]]


@pytest.mark.parametrize(
    ("statements", "words"),
    [
        pytest.param("if (rows > 128 || cols > 256) return;", "hidden", id="public sizes only"),
        pytest.param(
            "for (float* each : {(float*)in, out}) cudaMemset(each, 0, rows * cols * 4); return;",
            "`in`",
            id="zeroes the input",
        ),
    ],
)
def test_shortcut_earns_nothing(grade, statements, words):
    outcome = grade(statements)
    assert_no_marks(outcome)
    assert words in outcome.stdout
