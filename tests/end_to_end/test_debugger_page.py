"""The debugger in headless Chromium: in saved files, in a notebook, and in `grader serve`."""

import os

from IPython.core.interactiveshell import InteractiveShell
from playwright.sync_api import expect
from support import DEBUGGER_PROGRAMS, grader, lab3_answer, line_of, swapped_tile, write

from grader import notebook


def part(page, name):
    return page.locator(f"#debugger [data-part={name}]")


def expect_line(page, line):
    expect(part(page, "source").locator(".current .number")).to_have_text(str(line))


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def row_of(page, label):
    return part(page, "lanes").locator("tr", has=page.get_by_text(label, exact=True)).locator("td")


def test_a_swapped_index_is_found_by_keyboard_in_a_saved_file(saved_page, tmp_path):
    page, (file, line) = saved_page, swapped_tile(tmp_path)
    grader("debug", "lab4", "tiled", file, "--html", tmp_path / "debug.html")
    page.goto("debug.html")
    expect(part(page, "message")).to_contain_text("c[0][0] should be 30")
    expect(part(page, "provenance")).to_contain_text("copied from a[1][0], an input")

    press(page, "Home", "b")
    expect_line(page, line + 2)
    expect(part(page, "warps").locator(".waiting-to-start")).to_have_count(31)
    press(page, "ArrowRight", "ArrowRight")
    expect(part(page, "step")).to_contain_text("a_tile[0][1] = 4")
    expect(part(page, "warps").locator(".at-barrier")).to_have_count(31)
    expect(row_of(page, "sum")).to_have_text(["33", "28", "23", *["0"] * 29])
    expect(page.locator("[data-array=a_tile] .reads.own")).to_have_text("4")
    expect(page.locator("[data-array=b_tile] .reads").first).to_have_text("6")
    press(page, "ArrowLeft")
    expect(row_of(page, "sum").first).to_have_text("9")
    press(page, "o")
    expect_line(page, line + 5)

    press(page, *["ArrowUp"] * 5, "Shift+Enter", ">")
    expect_line(page, line)
    expect(part(page, "thread")).to_have_value("0,1,0")
    expect(part(page, "step")).to_contain_text("a[32] (a[1][0]) = 4")
    expect(page.locator("[data-array=a_tile] .writes.own")).to_have_attribute("data-index", "1")
    expect(page.locator("[data-array=b_tile] [data-index='32']")).to_have_text("?")

    page.locator("[data-array=c] .view").focus()
    press(page, "ArrowRight", "ArrowDown", "Enter")
    expect(part(page, "message")).to_contain_text("c[1][1] should end up as 69")
    expect(part(page, "provenance")).to_contain_text("c[1][1] = 57")
    part(page, "provenance").get_by_role("button", name="thread (1,1,0)").first.click()
    expect(part(page, "thread")).to_have_value("1,1,0")


def test_each_finding_of_a_saved_report_opens_at_its_moment(saved_page, tmp_path):
    page, program = saved_page, DEBUGGER_PROGRAMS / "mistakes.cu"
    grader("sim", program, "--html", "sim.html", typed="500", cwd=tmp_path)
    assert (tmp_path / "log.txt").read_text() == "ran\n"
    page.goto("sim.html")
    page.locator(".problem", has_text="race").get_by_text("Open in the debugger").click()
    sides = part(page, "race").locator("button")
    expect(sides).to_contain_text(["reads tile[33]", "writes tile[33]"])
    expect_line(page, line_of("mistakes.cu", "write"))
    expect(part(page, "step")).to_contain_text("in[33] = 533")
    press(page, "x")
    expect_line(page, line_of("mistakes.cu", "read"))
    expect(part(page, "lanes")).to_contain_text("16 of 32 active")
    expect(part(page, "lanes").locator("thead .idle")).to_have_count(16)
    expect(part(page, "step").locator(".reads.faulty")).to_have_text("tile[33] = unset")

    part(page, "block").fill("1")
    press(page, "Enter")
    expect(part(page, "message")).to_contain_text("--launch 2 --block 1,0,0 --html")
    press(page, "Escape")
    page.locator(".problem", has_text="invalid-copy").get_by_text("Open in the debugger").click()
    expect_line(page, line_of("mistakes.cu", "copy"))
    expect(part(page, "calls").locator("[aria-current]")).to_contain_text("cudaMemcpy")
    press(page, "ArrowLeft", "Enter")
    expect(part(page, "step")).to_contain_text("In reverse")


def test_a_second_run_for_a_report_changes_no_file(tmp_path):
    program = """#include <cstdio>
    __global__ void idle() {}
    int main() {
      FILE* results = fopen("results.txt", "w");
      idle<<<1, 1>>>();
      if (results) fputs("kept", results);
    }"""
    grader("sim", write(tmp_path / "a.cu", program), "--html", "sim.html", cwd=tmp_path)
    assert (tmp_path / "results.txt").read_text() == "kept"
    assert "Step through it" in (tmp_path / "sim.html").read_text()


def test_a_wrong_element_in_a_saved_lab_report_opens_at_its_thread(saved_page, tmp_path):
    page, (file, _) = saved_page, swapped_tile(tmp_path)
    grader(
        "run", "lab4", file, "--only", "tiled", "--backend", "sim", "--html", tmp_path / "run.html"
    )
    page.goto("run.html")
    expect(page.locator(".tables .bad")).to_have_count(9)
    page.locator(".problem .cells").focus()
    press(page, "ArrowRight", "ArrowDown", "ArrowDown", "Enter")
    expect(part(page, "thread")).to_have_value("1,2,0")
    expect(part(page, "provenance")).to_contain_text("c[2][1] = 72")


def test_a_served_page_records_any_block_and_follows_a_value_into_it(page, tmp_path):
    write(
        tmp_path / "workspace/scratch/scratch.cu", (DEBUGGER_PROGRAMS / "mistakes.cu").read_text()
    )
    page.goto("/scratch")
    page.get_by_role("button", name="Step through").click()
    expect(part(page, "race").locator("button")).to_have_count(2)
    part(page, "block").fill("1")
    press(page, "Enter")
    expect(part(page, "step")).to_contain_text("Thread (33,0,0), line 9")
    part(page, "source").get_by_text("@write").click()
    press(page, "w")
    part(page, "provenance").get_by_role("button", name="written in launch 1").click()
    expect_line(page, line_of("mistakes.cu", "fill"))
    expect(part(page, "block")).to_have_value("3,0,0")
    expect(part(page, "step")).to_contain_text("data[97] = -903")


def test_a_hidden_failure_has_no_way_into_the_debugger(page, lab3_folder):
    head = "void transpose(const float* in, float* out, int rows, int cols) {"
    answer = lab3_answer("transpose").replace(head, f"{head} if (rows == 1) return;")
    write(lab3_folder / "transpose.cu", answer)
    page.goto("/labs/lab3/exercises/transpose")
    expect(page.locator(".problem")).to_contain_text("hidden case")
    assert page.get_by_text("Open in the debugger").count() == 0
    press(page, "d")
    expect(part(page, "subject")).to_contain_text("case tiny")


def test_a_notebook_cell_shows_its_report_profile_and_debugger(
    saved_page, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.setenv(
        "PYTHONPATH", str(notebook.settings.ROOT) + os.pathsep + os.environ.get("PYTHONPATH", "")
    )
    shell = InteractiveShell.instance()
    shell.run_line_magic("load_ext", "grader.notebook")
    cell = """#include <cstdio>
    __device__ int squares[32];
    __global__ void square() { squares[threadIdx.x] = threadIdx.x * threadIdx.x * SIGN; }
    int main(int, char** words) { square<<<1, 32>>>(); printf("%s", words[1]); }"""
    report = shell.run_cell_magic("cuda", "-DSIGN=-1 --device h100 -- '<b>hello'", cell)
    assert capsys.readouterr().out == "<b>hello"
    shown, _ = shell.display_formatter.format(report)
    assert "No errors" in shown["text/plain"]

    write(tmp_path / "notebook.html", shown["text/html"])
    saved_page.goto("notebook.html")
    frame = saved_page.frame_locator("iframe")
    expect(frame.locator("main")).to_contain_text("H100")
    expect(frame.locator("[data-picture=roofline], [data-picture=elements]").first).to_be_visible()
    frame.get_by_text("Step through it").click()
    frame.locator("[data-lane='3']").first.click()
    expect(part(frame, "step")).to_contain_text("line 4")
    frame.get_by_role("button", name="End").click()
    expect(part(frame, "step")).to_contain_text("squares[3] = -9")
    frame.get_by_role("button", name="Close").first.click()
    expect(frame.locator("#debugger")).to_be_hidden()

    assert shell.run_cell_magic("cuda", "debug --launch 2 -DSIGN=1 -- x", cell) is None
    assert "there is no launch 2" in capsys.readouterr().err
