"""Choosing and fetching a toolkit, with stand-ins for nvcc and for the driver."""

import ctypes
import re
import subprocess
import tomllib
from pathlib import Path

import pytest
from support import ROOT, write

from grader.errors import GraderError
from grader.grading.gpu import Gpu, find_gpu
from grader.isolation.sandbox import Sandbox
from grader.toolchain import choice, driver, fetch

NVCC = """#!/bin/sh
case "$1" in
  --dryrun) echo "#\\$ _HERE_={folder}"
            echo -D__CUDACC_VER_MAJOR__={major} -D__CUDACC_VER_MINOR__=0 -D__CUDACC_VER_BUILD__=1 ;;
  --list-gpu-code) echo {codes} ;;
  *) {compiles} || {{ echo 'math.h: error: exception specification is incompatible'; exit 1; }} ;;
esac
"""


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Adds a toolkit after those so far. The machine's own are out of sight."""
    folders = []
    monkeypatch.setenv("WARPLAB_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("WARPLAB_NVCC", raising=False)
    monkeypatch.setattr(choice, "_tool_folders", lambda: folders)
    monkeypatch.setattr(driver, "device_nodes", list)

    def add(major, compiles=True):
        folder = tmp_path / f"cuda{len(folders)}/bin"
        codes = "sm_75 sm_80" + (" sm_120" if major == 13 else " sm_61")
        text = NVCC.format(folder=folder, major=major, codes=codes, compiles=str(compiles).lower())
        write(folder / "nvcc", text).chmod(0o755)
        write(folder / "ptxas", "").chmod(0o755)
        folders.append(folder)
        return folder / "nvcc"

    return add


@pytest.fixture(scope="module")
def fake_library(tmp_path_factory):
    library = tmp_path_factory.mktemp("driver") / "libcuda.so.fake"
    source = Path(__file__).with_name("fake_libcuda.c")
    subprocess.run(["g++", "-x", "c", "-shared", "-fPIC", source, "-o", library], check=True)
    return ctypes.CDLL(str(library))


@pytest.fixture
def card(install, fake_library, monkeypatch):
    def insert(**facts):
        monkeypatch.setattr(driver, "device_nodes", lambda: [Path("/dev/null")])
        monkeypatch.setattr(ctypes, "CDLL", lambda name: fake_library)
        for name, value in facts.items():
            monkeypatch.setenv(f"FAKE_{name.upper()}", str(value))

    return insert


def test_an_unusable_nvcc_does_not_block_a_later_one(install):
    install(11)
    install(13, compiles=False)
    working = install(13)
    assert choice.find_toolkit().nvcc == working


@pytest.mark.parametrize(
    ("facts", "major"),
    [({}, 13), ({"driver": 12040}, 12), ({"arch": 61}, 12), ({"driver": 11080}, 13)],
)
def test_the_toolkit_suits_the_driver_and_the_card(install, card, facts, major):
    install(13)
    install(12)
    card(**facts)
    assert choice.find_toolkit().version[0] == major


@pytest.mark.parametrize(
    ("present", "facts", "wheels_work", "fetched"),
    [
        (True, None, True, []),
        (False, None, True, ["wheels"]),
        (False, None, False, ["wheels", "conda 13"]),
        (True, {"driver": 12040}, True, ["conda 12"]),
        (True, {"arch": 61}, True, ["conda 12"]),
    ],
)
def test_fetches_only_what_is_needed(
    install, card, monkeypatch, present, facts, wheels_work, fetched
):
    done = []
    install(13, compiles=present)
    if facts:
        card(**facts)
    monkeypatch.setattr(
        fetch, "_fetch_wheels", lambda: (done.append("wheels"), install(13, wheels_work))
    )
    monkeypatch.setattr(
        fetch, "_fetch_from_conda", lambda major: (done.append(f"conda {major}"), install(major))
    )
    fetch.fetch_if_needed()
    assert done == fetched


def test_a_chosen_nvcc_is_never_replaced(install, monkeypatch):
    monkeypatch.setenv("WARPLAB_NVCC", str(install(13, compiles=False)))
    install(13)
    with pytest.raises(GraderError, match=r"(?s)exception specification.*WARPLAB_NVCC"):
        fetch.fetch_if_needed()


def test_every_route_brings_the_same_major_version():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert project["optional-dependencies"]["nvcc"] == [fetch.WHEELS]
    conda = re.search(r"cuda-version=(\d+)", (ROOT / "environment.yml").read_text())[1]
    assert f"=={conda}." in fetch.WHEELS


@pytest.mark.parametrize(
    ("facts", "words"), [({"compute_mode": 3}, "exclusive"), ({"driver": 12040}, "doctor --fix")]
)
def test_a_card_that_cannot_serve_is_no_gpu(install, card, facts, words):
    install(13)
    card(**facts)
    with pytest.raises(driver.NoGpuError, match=words):
        find_gpu(choice.find_toolkit(), Sandbox(None))


def test_slices_of_one_card_have_their_own_names_and_locks(card):
    card(slices=1)
    first, second = (
        Gpu(each.name, each.arch, each.selector, each.driver_folder, Sandbox(None), ordinal=1)
        for each in map(driver.find_card, (0, 1))
    )
    assert first._lock != second._lock
    assert second.environment["CUDA_VISIBLE_DEVICES"].startswith("MIG-03030303-")
