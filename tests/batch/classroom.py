"""A class that hands in the one exercise of a newly made lab."""

import csv
import json
import os
import subprocess
import sys

from archives import save, zipped
from support import ROOT, grader

MARKER = "planted-7f3a91"
REFERENCE = (ROOT / "grader/scaffold/labs/reference/scale.cu").read_text()
RIGHT = REFERENCE.replace("scale_elements", "my_kernel")
WRONG = RIGHT.replace("factor * in[i]", "factor + in[i]")
STRIDED = RIGHT.replace("threadIdx.x;", "threadIdx.x % 32 * 8 + threadIdx.x / 32;")


def on_the_host(statement):
    return "#include <cstdio>\n#include <cstdlib>\n" + RIGHT.replace(
        "if (n > 0)", f"{statement}\nif (n > 0)"
    )


def distinct(text, count):
    """Each needs compiling, whatever is in the cache."""
    return {f"s_{n}_1_scale.cu": f"{text}// {os.urandom(8).hex()}\n" for n in range(count)}


class Classroom:
    def __init__(self, course, folder):
        self.course, self.folder = course, folder
        self.download, self.out = folder / "submissions.zip", folder / "results"

    def hand_in(self, files):
        save(self.download, zipped(files))

    def words(self, *options):
        return [
            "batch",
            "lab9",
            self.download,
            "--out",
            self.out,
            "--course",
            self.course,
            "--backend",
            "sim",
            *options,
        ]

    def batch(self, *options, **variables):
        return grader(*self.words(*options), **variables)

    def start(self, *options, **variables):
        command = [sys.executable, "-m", "grader", *map(str, self.words(*options))]
        return subprocess.Popen(command, cwd=ROOT, env=os.environ | variables)

    def grades(self):
        with (self.out / "grades.csv").open(encoding="utf-8", newline="") as file:
            return {row["student"]: row for row in csv.DictReader(file)}

    def marks(self):
        return {who: (row["status"], row["score"]) for who, row in self.grades().items()}

    def record(self, student):
        return json.loads((self.out / f"records/{student}.json").read_text())

    def results(self):
        """When each was written."""
        return {
            path: path.stat().st_mtime_ns
            for path in self.out.glob("students/*/results/*.done.json")
        }
