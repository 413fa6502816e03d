"""How a class is timed on several cards. The engine's steps are stood in for."""

import threading
from dataclasses import replace
from types import SimpleNamespace

from support import LAB3

from grader.batch.conditions import Conditions
from grader.batch.running import grading
from grader.batch.running.hardware import Hardware
from grader.batch.running.plan import Plan
from grader.batch.running.results import Results
from grader.course.lab import load_lab
from grader.grading import engine
from grader.grading.attempt import Machine
from grader.isolation.sandbox import Sandbox

LAB = load_lab(LAB3)
CONDITIONS = Conditions("13", gpu="Card")


def graded(tmp_path, monkeypatch, cards, count, add_timing):
    def correct(attempt):
        return replace(attempt.blank_report(), parts=attempt.parts(correct=1, efficient=1))

    monkeypatch.setattr(engine, "first_try", correct)
    monkeypatch.setattr(engine, "add_timing", add_timing)
    toolkit = SimpleNamespace(version_text="13")
    hardware = Hardware([Machine(toolkit, Sandbox(None), card) for card in cards], CONDITIONS)
    plan = Plan(LAB, LAB.select(["transpose"]), Results(tmp_path), 1, CONDITIONS)
    tasks = [plan.task(str(n), plan.exercises[0], "files") for n in range(count)]
    grading.grade(plan, hardware, tasks)
    return [plan.results.final(task).report for task in tasks]


def test_every_card_times_one_job_at_a_time(tmp_path, monkeypatch):
    both_busy, rounds = threading.Barrier(2, timeout=60), []

    def add_timing(attempt, report):
        rounds.append(attempt.machine.gpu)
        both_busy.wait()
        return replace(report, parts=attempt.parts(correct=1, efficient=1, fast=1))

    reports = graded(tmp_path, monkeypatch, ["first", "second"], 6, add_timing)
    assert [report.score for report in reports] == [14] * 6
    assert [sorted(rounds[at : at + 2]) for at in (0, 2, 4)] == [["first", "second"]] * 3


def test_a_part_that_could_not_be_measured_is_retried_and_then_held(tmp_path, monkeypatch):
    tries = []

    def add_timing(attempt, report):
        tries.append(report)
        return replace(report, parts=[replace(part, measured=False) for part in report.parts])

    (report,) = graded(tmp_path, monkeypatch, ["only"], 1, add_timing)
    assert (len(tries), report.status, report.score) == (2, "grader-error", None)
