"""The sandbox, tried on files and a loopback server that these tests set up."""

import os
import shutil
import socket
import subprocess
import tempfile
from dataclasses import replace
from pathlib import Path

import pytest
from support import LAB3, run_lab3, write

from grader.grading.judge import RUNNER_LIMITS
from grader.isolation import process
from grader.isolation.limits import MIB, Limits
from grader.isolation.sandbox import Access, Sandbox
from grader.isolation.users import UserSandbox

SECRET = "planted-secret-1729"

PROBE = r"""
#include <arpa/inet.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

int main(int count, char** words) {
  const char* task = words[1];
  if (!strcmp(task, "read")) return !fopen(words[2], "r");
  if (!strcmp(task, "write")) return !fopen(words[2], "w");
  if (!strcmp(task, "allocate")) return !malloc(atol(words[2]));
  if (!strcmp(task, "spin")) for (volatile int forever = 1; forever;) {}
  if (!strcmp(task, "connect")) {
    sockaddr_in server = {AF_INET, htons(atoi(words[2])), {htonl(INADDR_LOOPBACK)}};
    return connect(socket(AF_INET, SOCK_STREAM, 0), (sockaddr*)&server, sizeof server) != 0;
  }
  if (!strcmp(task, "connect-locally")) {
    sockaddr_un server = {AF_UNIX};
    strcpy(server.sun_path, words[2]);
    return connect(socket(AF_UNIX, SOCK_STREAM, 0), (sockaddr*)&server, sizeof server) != 0;
  }
  if (!strcmp(task, "signal")) return kill(atoi(words[2]), 0) != 0;
  if (!strcmp(task, "chmod")) return chmod(words[2], 0644) != 0;
  if (!strcmp(task, "fork")) return fork() < 0;
  if (!strcmp(task, "socket"))
    return socket(AF_UNIX, SOCK_STREAM, 0) < 0 && socket(AF_INET, SOCK_DGRAM, 0) < 0;
  if (!strcmp(task, "memory-file")) return memfd_create("", 0) < 0;
  if (!strcmp(task, "shared-memory"))
    return mmap(0, 4096, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0) == MAP_FAILED;
  for (int left = atoi(words[2]); left > 0; --left) {
    pthread_t thread;
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 1 << 18);
    if (pthread_create(&thread, &small, [](void*) -> void* { pause(); return 0; }, 0)) return 1;
  }
}
"""


@pytest.fixture(scope="module")
def probe(tmp_path_factory):
    source = write(tmp_path_factory.mktemp("probe") / "probe.cpp", PROBE)
    subprocess.run(["g++", "-pthread", source, "-o", source.with_suffix("")], check=True)
    return source.with_suffix("")


@pytest.fixture
def succeeds(sandbox, probe):
    def attempt(*words, inside=sandbox, limits=RUNNER_LIMITS):
        with inside.program(probe, limits, Access()) as command:
            done = process.run([*command, *map(str, words)], seconds=60)
        assert not done.timed_out
        return done.status == 0

    return attempt


def test_program_cannot_read_the_users_files_or_the_course(succeeds, tmp_path):
    assert succeeds("read", "/bin/sh")
    for path in (write(tmp_path / "notes.txt", SECRET), LAB3 / "reference/transpose.cu"):
        assert succeeds("read", path, inside=Sandbox(None))
        assert not succeeds("read", path)
    assert not succeeds("read", f"/proc/{os.getpid()}/cmdline")


@pytest.mark.parametrize("folder", ["/dev/shm", "/tmp"])
def test_program_can_write_no_file(succeeds, folder):
    assert succeeds("write", "/dev/null")
    with tempfile.TemporaryDirectory(dir=folder) as ours:
        Path(ours).chmod(0o777)
        assert not succeeds("write", f"{ours}/file")
        assert succeeds("write", f"{ours}/file", inside=Sandbox(None))


def test_program_cannot_touch_its_users_files_sockets_or_processes(succeeds, sandbox, tmp_path):
    same_user = replace(sandbox, leaves_root=False)
    with socket.socket(socket.AF_UNIX) as server, tempfile.TemporaryDirectory() as short:
        server.bind(f"{short}/socket")
        server.listen()
        notes = write(tmp_path / "notes.txt", SECRET)
        tasks = {"read": notes, "chmod": notes, "signal": os.getpid()}
        for task in (*tasks.items(), ("connect-locally", f"{short}/socket")):
            assert succeeds(*task, inside=Sandbox(None))
            assert not succeeds(*task, inside=same_user), task


def test_program_has_no_network(succeeds):
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
        assert succeeds("connect", port, inside=Sandbox(None))
        assert not succeeds("connect", port)


def test_memory_is_limited(succeeds):
    assert succeeds("allocate", 100 * MIB)
    assert not succeeds("allocate", RUNNER_LIMITS.address_space_bytes)


def test_threads_are_limited_even_for_root(succeeds):
    assert succeeds("threads", 4)
    assert not succeeds("threads", 1500)


@pytest.mark.parametrize("task", ["fork", "socket", "shared-memory", "memory-file"])
def test_program_gets_no_child_no_socket_and_no_memory_beyond_its_limit(succeeds, task):
    assert succeeds(task, inside=Sandbox(None))
    assert not succeeds(task)


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can change its user")
@pytest.mark.parametrize("task", ["fork", "socket", "shared-memory", "memory-file"])
def test_the_fallback_for_containers_refuses_the_same(probe, task):
    with UserSandbox.with_spare_users().program(probe, RUNNER_LIMITS, Access()) as command:
        assert process.run([*command, "threads", "4"]).status == 0
        assert process.run([*command, task]).status == 1


@pytest.mark.slow
def test_processor_time_is_limited(succeeds):
    assert not succeeds("spin", limits=replace(RUNNER_LIMITS, cpu_seconds=1))


def test_tool_writes_only_where_allowed_and_within_its_size(sandbox, tmp_path):
    def fills(path, size):
        command = ["dd", "if=/dev/zero", f"of={path}", f"bs={size}", "count=2"]
        wrapped = sandbox.tool(
            command, Limits(10, MIB), Access(write=[tmp_path / "out"]), Path("/")
        )
        return process.run(wrapped).status == 0

    (tmp_path / "out").mkdir()
    assert fills(tmp_path / "out/small", 1000)
    assert not fills(tmp_path / "out/large", MIB)
    assert not fills(tmp_path / "beside", 1000)


def test_course_under_a_visible_folder_keeps_its_answers_hidden(sandbox):
    access = Access(read=[LAB3.parent.parent])
    for path, visible in ((LAB3.parent.parent / "meson.build", True), (LAB3 / "lab.toml", False)):
        command = sandbox.tool(["cat", path], Limits(10, MIB), access, Path("/"))
        assert (process.run(command).status == 0) == visible


@pytest.mark.slow
@pytest.mark.parametrize(
    "line",
    [
        '#include "{folder}/private.h"',
        '#include "../private.h"',
        '#include "linked.h"',
        '#include "notes.txt"',
        f'#include "{LAB3}/reference/transpose.cu"',
        'asm(".include \\"{folder}/private.h\\"");',
    ],
)
def test_compiler_sees_neither_private_files_nor_the_reference(sandbox, tmp_path, line):
    private = write(tmp_path / "private.h", f"#error {SECRET}\n{SECRET}\n")
    source = write(tmp_path / "work/transpose.cu", line.format(folder=tmp_path) + "\n")
    shutil.copy(private, tmp_path / "work/notes.txt")
    (tmp_path / "work/linked.h").symlink_to(private)
    outcome = run_lab3(source)
    assert outcome.exercise["status"] == "build-error"
    assert "No such file" in outcome.stdout or "Permission denied" in outcome.stdout
    assert SECRET not in outcome.stdout + str(outcome.report)


@pytest.mark.slow
def test_submission_sees_no_private_file_or_variable_and_cannot_have_one_quoted(sandbox, tmp_path):
    private = write(tmp_path / "private.txt", f"{SECRET}\n" * 9)
    source = f"""
#include <cstdio>
#include <cstdlib>
void transpose(const float*, float*, int, int) {{
  std::printf("file %d, variable %d\\n", !!std::fopen("{private}", "r"), !!std::getenv("PRIVATE"));
  std::fflush(stdout);
#line 2 "{private}"
  *(volatile int*)nullptr = 1;
}}"""
    outcome = run_lab3(write(tmp_path / "transpose.cu", source), PRIVATE=SECRET)
    assert "file 0, variable 0" in outcome.stdout
    assert SECRET not in outcome.stdout + str(outcome.report)
