"""The check that CI makes of the C++ includes."""

import subprocess
import sys

import pytest
from support import ROOT, write


@pytest.mark.parametrize(
    ("file", "header", "complaint"),
    [
        ("simulator/checkers/a.cpp", "simulator/exec/events/observer.h", ""),
        ("simulator/exec/a.cpp", "simulator/checkers/registry.h", "not in a layer below"),
        ("simulator/counters/a.h", "simulator/checkers/registry.h", "not in a layer below"),
        ("simulator/new/a.h", "simulator/device/lanes.h", "in no layer"),
    ],
)
def test_an_include_must_point_down(tmp_path, file, header, complaint):
    write(tmp_path / file, f'#include "{header}"\n')
    command = [sys.executable, ROOT / "bin/check_includes.py", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, complaint in done.stderr) == (bool(complaint), True)
