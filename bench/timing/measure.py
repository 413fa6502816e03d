"""Records what a folder's kernels take on this machine's GPU, in the folder's measured.json.

python3 bench/timing/measure.py h100 bench/timing/tuning bench/timing/held_out

Each time is Nsight Compute's gpu__time_duration.sum, with the caches flushed first and the clocks
not locked: the median of three runs. It needs nvcc and ncu.
"""

import argparse
import csv
import json
import statistics
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

RUNS = 3
TIME = "gpu__time_duration.sum"
# These check the parts of the model one at a time.
PARTS = {
    "dram_bytes": "dram__bytes.sum",
    "l1_hit_percent": "l1tex__t_sector_hit_rate.pct",
    "l2_hit_percent": "lts__t_sector_hit_rate.pct",
    "warp_instructions": "smsp__inst_executed.sum",
}


def build(source: Path, folder: Path) -> Path:
    program = folder / source.stem
    subprocess.run(["nvcc", "-std=c++17", "-O2", "-arch=native", source, "-o", program], check=True)
    return program


def profile(program: Path, metrics: list[str]) -> dict[str, dict[str, float]]:
    """Return the metrics of each kernel."""
    log = program.with_suffix(".csv")
    command = ["ncu", "--csv", "--page=raw", "--print-units=base", "--clock-control=none"]
    command += [f"--metrics={','.join(metrics)}", f"--log-file={log}", str(program)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    lines = [line for line in log.read_text().splitlines() if line.startswith('"')]
    return {
        row["Kernel Name"]: {name: float(row[name].replace(",", "")) for name in metrics}
        for row in csv.DictReader(lines)
        if row["Kernel Name"]  # the second row holds units
    }


def measure(program: Path) -> dict[str, dict[str, float]]:
    parts = profile(program, [TIME, *PARTS.values()])
    runs = [parts, *(profile(program, [TIME]) for _ in range(RUNS - 1))]
    return {
        kernel: {
            "seconds": statistics.median(run[kernel][TIME] for run in runs) / 1e9,
            **{name: values[metric] for name, metric in PARTS.items()},
        }
        for kernel, values in parts.items()
    }


def record(device: str, folder: Path) -> None:
    sources, path = sorted(folder.glob("*.cu")), folder / "measured.json"
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor() as pool:
        programs = [*pool.map(lambda source: build(source, Path(scratch)), sources)]
        times = {f"{program.name}.cu": measure(program) for program in programs}
    known = json.loads(path.read_text()) if path.exists() else {}
    path.write_text(json.dumps(known | {device: times}, indent=1) + "\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("device", help="its name in devices.toml")
    parser.add_argument("folders", nargs="+", type=Path)
    arguments = parser.parse_args()
    for each in arguments.folders:
        record(arguments.device, each)
