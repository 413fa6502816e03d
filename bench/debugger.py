"""Times the debugger: a first trace beside a bare compile, and a step in the browser.

Usage: .venv/bin/python -m bench.debugger [--rounds N] [LAB]...

Each reference gets a new comment, so that nothing of it is cached, and `grader debug` takes turns
with `nvcc -c`. A step is timed in headless Chromium, from its key to the end of the page's layout.
The exit status is 1 if a target is missed.
"""

import sys
import time
from collections.abc import Sequence
from statistics import median

from playwright.sync_api import sync_playwright

from bench.student_loop import GRADER, chosen_tasks, seconds_of
from grader import settings
from grader.slides.browser import find_browser
from grader.study.results import Marker
from grader.study.task import Task
from grader.toolchain.choice import find_toolkit

MOST_RATIO, MOST_STEP_MILLISECONDS = 3.0, 50.0

# The largest public cases of three exercises with much to show.
STEPPED = [
    ("lab4", "tiled", "aligned"),
    ("lab4", "pipelined", "aligned"),
    ("lab5", "shuffles", "aligned"),
]
_TIME_STEPS = """async () => {
  const times = [];
  const many = (key) => Array(150).fill(key);
  const keys = ["Home", ...many("ArrowRight"), ">", "End", ...many("ArrowLeft")];
  for (const key of keys) {
    await new Promise(requestAnimationFrame);
    const slider = document.querySelector("#debugger [data-part=slider]");
    const [before, start] = [slider.value, performance.now()];
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    await Promise.resolve();  // what the step has put off to its end
    document.getElementById("debugger").getBoundingClientRect();
    if (slider.value !== before) times.push(performance.now() - start);
  }
  return times;
}"""


def trace_ratio(task: Task, rounds: int) -> float:
    reference = (task.lab.reference / task.exercise.file).read_text()
    folders = [f"-I{task.lab.interface}", f"-I{settings.STUDENT_HEADERS}"]
    traces, compiles = [], []
    for _ in range(rounds):
        task.file.write_text(f"{reference}// {time.time_ns()}\n")
        traces.append(seconds_of([GRADER, "debug", task.lab.id, task.exercise.id]))
        compiles.append(seconds_of([find_toolkit().nvcc, "-std=c++20", *folders, "-c", task.file]))
    trace, bare = median(traces), median(compiles)
    print(f"{task.name:28} {bare:6.2f} s {trace:6.2f} s {trace / bare:6.2f}", flush=True)
    return trace / bare


def step_milliseconds(lab: str, exercise: str, case: str) -> Sequence[float]:
    file = settings.workspace_folder() / "debug.html"
    seconds_of([GRADER, "debug", lab, exercise, "--reference", "--case", case, "--html", file])
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_browser()).new_page()
        page.goto(file.as_uri())
        page.wait_for_selector("#debugger[data-mode=kernel]")
        times: list[float] = page.evaluate(_TIME_STEPS)
    slow = sum(each >= MOST_STEP_MILLISECONDS for each in times)
    print(
        f"{lab} {exercise}: a step takes {median(times):.1f} ms, and at most {max(times):.1f} ms."
        f" {slow} of {len(times)} miss the target"
    )
    return times


def main() -> int:
    with chosen_tasks() as (chosen, rounds):
        tasks = [task for task in chosen if task.exercise.can_be_debugged]
        for task in tasks:
            task.prepare()
            Marker().get_ready_for(task)
        print(f"{'':28} {'nvcc -c':>8} {'trace':>8} {'ratio':>6}")
        ratios = [trace_ratio(task, rounds) for task in tasks]
        slowest = max(max(step_milliseconds(*each)) for each in STEPPED)
    print(f"ratio: median {median(ratios):.2f}, most {max(ratios):.2f} (target {MOST_RATIO})")
    print(f"slowest step: {slowest:.1f} ms (target {MOST_STEP_MILLISECONDS})")
    return 0 if max(ratios) <= MOST_RATIO and slowest < MOST_STEP_MILLISECONDS else 1


if __name__ == "__main__":
    sys.exit(main())
