"""The editor and the scratch page of `grader serve`."""

import json

from playwright.sync_api import expect
from support import ROOT, ask, lab3_answer, save_by_rename, write

PAGE = "/labs/lab3/exercises/transpose"


def text_in(page):
    return page.evaluate("ace.edit(document.querySelector('.ace_editor')).getValue()")


def type_at(page, line, words):
    page.locator(".ace_content").first.click()
    page.evaluate("line => ace.edit(document.querySelector('.ace_editor')).gotoLine(line)", line)
    page.keyboard.insert_text(words)


def status(page):
    return page.locator(".editor [role=status]").first


def test_a_finding_is_in_the_margin_and_one_key_saves_and_grades(page, lab3_folder):
    right = lab3_answer("transpose")
    line = right[: right.index("__syncthreads")].count("\n") + 1
    file = write(lab3_folder / "transpose.cu", right.replace("__syncthreads();", ""))
    page.goto(PAGE)
    expect(page.locator(".editor .verdict")).to_contain_text("races with a write")
    page.evaluate("line => ace.edit(document.querySelector('.ace_editor')).gotoLine(line)", line)
    expect(page.locator(".ace_gutter-cell.ace_error")).to_have_count(1)
    expect(page.locator(".ace_keyword", has_text="for").first).to_be_visible()

    type_at(page, line, "__syncthreads();")
    page.keyboard.type("  // hint")  # its letters are not the page's keys
    expect(status(page)).to_have_text("Not saved")
    page.keyboard.press("Control+s")
    expect(page.locator("h1 [data-state]")).to_have_attribute("data-state", "passed")
    expect(page.locator(".ace_gutter-cell.ace_error")).to_have_count(0)
    page.keyboard.type("!")  # the editor has kept its cursor through the page's refresh
    assert "__syncthreads();  // hint!" in text_in(page)
    assert "__syncthreads();  // hint " in file.read_text()
    assert page.locator("#hints").count() == 0


def test_changes_on_both_sides_lose_neither(page, lab3_folder):
    start = "// one\n// two\n// three\n// four\n"
    file = write(lab3_folder / "transpose.cu", start)
    page.goto(PAGE)
    save_by_rename(file, start + "// five\n")
    expect(status(page)).to_contain_text("changed outside this page")
    assert text_in(page).endswith("// five\n")

    type_at(page, 1, "// mine\n")
    save_by_rename(file, start + "// five\n// six\n")
    expect(status(page)).to_contain_text("Saving keeps both")
    page.reload()
    assert text_in(page).startswith("// mine\n")
    page.keyboard.press("Control+s")
    expect(status(page)).to_contain_text("together with")
    assert file.read_text() == text_in(page) == f"// mine\n{start}// five\n// six\n"

    type_at(page, 3, "/* here */")
    theirs = file.read_text().replace("// two", "// there")
    save_by_rename(file, theirs)
    page.keyboard.press("Control+s")
    expect(status(page)).to_contain_text("Both versions are marked")
    assert file.read_text() == theirs
    assert "/* here */// two\n=======\n// there" in text_in(page)


def test_a_file_keeps_its_line_ends_and_only_the_students_own_are_reached(port, lab3_folder):
    write(lab3_folder / "mine.h", "// é\n")
    file = lab3_folder / "transpose.cu"
    file.write_bytes(b'#include "mine.h"\r\n#include "../outside.h"\r\n')
    outside = write(lab3_folder.parent / "outside.h", "")
    base = json.loads(ask(port, f"{PAGE}/files/transpose.cu")[1])["text"]
    edit = json.dumps({"base": base, "text": f"{base}// more\n"})
    assert (
        ask(port, f"{PAGE}/files/transpose.cu", "PUT", edit, Origin="http://elsewhere.test")[0]
        == 403
    )
    assert ask(port, f"{PAGE}/files/transpose.cu", "PUT", edit)[0] == 200
    assert file.read_bytes().endswith(b'h"\r\n// more\r\n')
    assert json.loads(ask(port, f"{PAGE}/files/mine.h")[1]) == {"text": "// é\n"}
    for name in ("../outside.h", "%2E%2E/outside.h", "volume.cu", str(outside)):
        assert ask(port, f"{PAGE}/files/{name}")[0] == 404
        assert ask(port, f"{PAGE}/files/{name}", "PUT", edit)[0] == 409
    assert outside.read_text() == ""

    before = file.read_bytes()
    too_large = json.dumps({"base": f"{base}// more\n", "text": "x" * (2 << 20)})
    for body, refusal in [("[]", 400), ("{", 400), (too_large, 422)]:
        assert ask(port, f"{PAGE}/files/transpose.cu", "PUT", body)[0] == refusal
    assert file.read_bytes() == before
    for address in (f"{PAGE}/debug", "/scratch/sim", "/scratch/debug"):
        assert ask(port, address, "POST", "", Origin="http://elsewhere.test")[0] == 403
    assert ask(port, "/editor/ace.js")[0] == 200
    assert ask(port, "/editor/mode-python.js")[0] == 404


def test_the_scratch_page_runs_profiles_and_reports_a_build_error(page):
    page.goto("/scratch")
    page.get_by_label("Card").select_option("h100")
    page.keyboard.press("Control+Enter")
    expect(page.locator("pre.log")).to_have_text("63 62 ... 0\n")
    expect(page.locator("p[data-verdict]")).to_have_text("No errors.")
    page.get_by_role("button", name="Profile").click()
    expect(page.locator("[data-picture=source]")).to_have_count(0)
    expect(page.locator("#results")).to_contain_text("H100")

    type_at(page, 6, "nonsense ")
    page.keyboard.press("Control+s")
    expect(page.locator(".problem")).to_contain_text("scratch.cu:6")
    expect(page.locator(".ace_gutter-cell.ace_error").first).to_be_visible()
    page.get_by_role("button", name="Step through").click()
    expect(page.locator("#debugger .message")).to_contain_text("It does not build")


def test_a_scratch_program_reaches_no_file(port, tmp_path):
    secret, target = write(tmp_path / "secret.txt", "swordfish\n"), tmp_path / "written"
    program = f"""#include <cstdio>
    __global__ void overrun(int* data) {{
    #line 1 "{secret}"
      data[1] = 1;
    }}
    int main() {{
      printf("%s and %s\\n", fopen("{secret}", "r") ? "read" : "no reading",
             fopen("{target}", "w") ? "wrote" : "no writing");
      int* data;
      cudaMalloc(&data, 4);
      overrun<<<1, 1>>>(data);
    }}"""
    file = write(tmp_path / "workspace/scratch/scratch.cu", program)
    assert ask(port, "/scratch/sim", "POST", "")[0] == 303
    page, recorded = ask(port, "/scratch")[1], ask(port, "/scratch/debug", "POST", "")
    assert "no reading and no writing" in page
    assert (recorded[0], "out-of-bounds" in page, target.exists()) == (200, True, False)
    assert "swordfish" not in page + recorded[1]

    file.write_text(
        f'#include "{ROOT}/labs/lab3-thread-indexing/reference/volume.cu"\nint main() {{}}'
    )
    ask(port, "/scratch/sim", "POST", "")
    assert "It does not build" in ask(port, "/scratch")[1]
