"""A small lab and judge results for it, so that marking is tested without compiling."""

from types import SimpleNamespace

from support import write

from grader.course.lab import load_lab
from grader.grading.attempt import Attempt
from grader.report.judged import Case

LAB_TOML = """\
schema = 1
title = "Sample"

[[exercise]]
id = "scan"
title = "Scan"
points = { correct = 6, efficient = 3, fast = 4 }
hints = ["a", "b", "c"]
promote = ["leak"]

[[exercise.requires]]
id = "on-device"
title = "bytes copied to the host"
case = "*"
measure = "bytes_to_host"
max = 0
slip = 2
why = "Why."
advice = "Advice."

[[exercise.budget]]
id = "writes"
title = "sectors written per element"
case = "aligned"
measure = "global_store_sectors"
per = "size"
max = 0.125
weight = 2
why = "Why."
advice = "Advice."

[[exercise.budget]]
id = "conflicts"
title = "extra passes per pass"
case = "aligned"
measure = ["shared_bank_conflicts"]
per = "shared_ideal_wavefronts"
max = 1
why = "Why."
advice = "Advice."

[[exercise]]
id = "guess"
title = "Guess"
kind = "prediction"
points = { correct = 2 }
hints = ["a", "b", "c"]

[[exercise.question]]
id = "small_blocks"
ask = "How many?"
case = "aligned"
measure = "size"
unit = "threads"
explanation = "Because."

[[exercise.question]]
id = "share"
ask = "What share?"
case = "aligned"
measure = "global_store_sectors"
per = "size"
unit = "%"
tolerance = 0.05
explanation = "Since."
"""

MEASURES = {
    "size": 1024,
    "bytes_to_host": 0,
    "global_store_sectors": 128,
    "shared_bank_conflicts": 0,
    "shared_ideal_wavefronts": 64,
}


def sample_lab(folder, text=LAB_TOML):
    return load_lab(write(folder / "labs/lab9-sample/lab.toml", text).parent)


def attempt_at(lab, exercise="scan", file=None, gpu=None):
    return Attempt(SimpleNamespace(gpu=gpu), lab, lab.select([exercise])[0], file, seed=1)


def case(name="aligned", outcome="passed", hidden=False, measures=(), **details):
    return Case(name, "32 x 32", hidden, outcome, measures=MEASURES | dict(measures), **details)
