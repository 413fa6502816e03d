"""`grader serve`, through headless Chromium and through plain requests."""

import os
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect
from support import LAB3, ask, grader, lab3_answer, save_by_rename, write

from grader.study.progress import read_progress

EXERCISES = "/labs/lab3/exercises"


def test_edit_fail_hint_repair_pass(page, lab3_folder):
    page.goto("/labs/lab3")
    page.get_by_role("link", name="Not started transpose").click()
    state, file = page.locator("h1 [data-state]"), lab3_folder / "transpose.cu"
    expect(page.get_by_text("Every exercise fails at first")).to_be_visible()

    save_by_rename(file, lab3_answer("transpose", "no_barrier"))
    expect(page.locator("[data-picture=race]").first).to_be_visible()
    expect(state).to_have_attribute("data-state", "failed")
    page.keyboard.press("h")
    expect(page.locator("#hints")).to_contain_text("Start at line")
    page.keyboard.press("h")
    expect(page.locator("#hints")).to_contain_text("Hint 1 of 3")

    file.write_text(lab3_answer("transpose", "unpadded"))
    expect(page.locator(".problem [data-picture=banks]")).to_contain_text("32 passes")
    expect(state).to_have_attribute("data-state", "partial")  # only a final result is an attempt

    file.write_text(lab3_answer("transpose"))
    expect(state).to_have_attribute("data-state", "passed")
    expect(page.locator("[aria-busy=false]")).to_be_attached()
    expect(page.locator("svg.attempts circle")).to_have_count(2)
    page.locator(".cells").first.focus()
    page.keyboard.press("ArrowRight")
    expect(page.locator("[data-picture=elements]").first).to_contain_text("out[0][1] is right")
    page.set_viewport_size({"width": 380, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 380

    page.get_by_role("link", name="Solution").click()
    expect(page.locator("[id='transpose.cu']")).to_contain_text("__syncthreads")


def test_a_prediction_is_answered_in_the_page(page, lab3_folder):
    write(lab3_folder / "sectors.txt", (LAB3 / "skeleton/sectors.txt").read_text())
    page.goto(f"{EXERCISES}/sectors")
    expect(page.locator("[aria-busy=false]")).to_be_attached()
    question = page.locator("#question-shifted")
    page.locator("#answer-column").fill("half typed")
    question.get_by_role("textbox").fill("<i>lots</i>")
    page.keyboard.press("Enter")
    expect(question.get_by_role("alert")).to_contain_text("<i>lots</i> is not one number")
    assert "we measured" not in page.content()
    question.get_by_role("textbox").fill("5")
    page.keyboard.press("Enter")
    expect(question).to_contain_text("Right.")
    expect(page.locator("#answer-column")).to_have_value("half typed")
    assert "shifted = 5" in (lab3_folder / "sectors.txt").read_text()

    wrong = page.locator("#question-every_other")
    wrong.get_by_role("textbox").fill("1")
    page.keyboard.press("Enter")
    expect(wrong).to_contain_text("we measured 8 sectors")
    expect(wrong.get_by_role("heading")).not_to_contain_text("below 32 reads the float data[2 * i]")


def test_a_students_code_and_prints_stay_text(page, lab3_folder):
    markup = "</pre></code><b id=theirs>"
    kernel = f'__global__ void add_index(int*, long long) {{ printf("{markup}"); }}'
    write(lab3_folder / "grid_stride.cu", f"#include <cstdio>\n{kernel}")
    page.goto(f"{EXERCISES}/grid_stride")
    expect(page.locator("pre.log")).to_contain_text(markup)
    assert page.locator("#theirs").count() == 0


def test_lessons_and_slides_need_no_network_and_follow_the_keyboard(page):
    page.goto("/labs/lab3")
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    light = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.keyboard.press("t")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") != light
    page.get_by_role("link", name="Slides").click()
    expect(page.locator(".reveal.ready")).to_be_visible()
    page.go_back()
    page.keyboard.press("j")
    expect(page).to_have_url(re.compile("roll_call$"))


def test_other_hosts_and_origins_are_refused(port):
    hint = f"{EXERCISES}/volume/hint"
    assert ask(port, "/", Host="elsewhere.test")[0] == 403
    assert ask(port, "/", Host="localhost.elsewhere.test")[0] == 403
    assert ask(port, "/changes", Sec_Fetch_Site="cross-site")[0] == 403
    for origin in ("http://elsewhere.test", "null", f"http://127.0.0.1:{port + 1}"):
        assert ask(port, hint, "POST", Origin=origin)[0] == 403
    assert ask(port, hint)[0] == 405
    assert read_progress().entry("lab3/volume").hints_taken == 0
    assert ask(port, hint, "POST", Host="localhost:9", Origin="http://localhost:9")[0] == 303
    assert ask(port, hint, "POST", Host="forwarded.test", Origin="https://forwarded.test")[0] == 303
    assert read_progress().entry("lab3/volume").hints_taken == 2


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can be another user")
def test_another_user_of_the_machine_is_refused(port):
    script = f"""
import encodings.idna, http.client, os
os.setuid(65534)
connection = http.client.HTTPConnection("127.0.0.1", {port})
connection.request("GET", "/")
print(connection.getresponse().status)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "403\n"


def test_no_hidden_test_or_answer_is_served(port):
    assert ask(port, "/read/lab3/examples/patterns.cu")[0] == 200
    secrets = [*LAB3.glob("tests/hidden/*"), LAB3 / "reference/volume.cu", LAB3 / "lab.toml"]
    for name in (file.relative_to(LAB3) for file in secrets):
        for start in ("/read/lab3", "/read/lab3/examples/..", "/labs/lab3", f"/labs/{LAB3.name}"):
            assert ask(port, f"{start}/{name}")[0] == 404
    solution = f"{EXERCISES}/transpose/solution"
    assert "__syncthreads" not in ask(port, solution)[1]
    ask(port, solution, "POST")
    assert "__syncthreads" in ask(port, solution)[1]


def test_every_page_that_the_course_links_to_is_there(port):
    pending = ["/"]
    for path in pending:
        status, text = ask(port, path)
        assert status == 200, path
        links = re.findall(r'href="(/[^"#]*)', "" if path.startswith("/slides") else text)
        pending += sorted({link for link in links if "/exercises/" not in link} - set(pending))
    assert "/labs/lab1/experiments" in pending


def test_a_port_in_use_and_a_long_form_get_a_clear_refusal(port):
    outcome = grader("serve", "--port", port)
    assert (outcome.status, "already in use" in outcome.stderr) == (2, True)
    assert ask(port, f"{EXERCISES}/sectors/answer", "POST", "x" * 5000)[0] == 413
