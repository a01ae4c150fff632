"""Writing an exercise on the web page, and running an example."""

import pytest
from steps import ATTACK, book_code, button, ended, expect, go, pass_exercise, saved, upload, write
from support import ROOT, command

from pyclf.course.blanks import exercise

# The clock cannot stop this, for it is one call of a built-in function.
ENDLESS = "sum(range(10**9, 10**10)); sum(range(10**15))"


def desk_of(page, chapter):
    return go(page, f"{chapter}/exercise").locator(".desk")


@pytest.mark.parametrize("chapter", ["neighbours", "logistic"])
def test_marks_and_scores_are_the_commands(chapter, page, tmp_path):
    right, desk = book_code(chapter), desk_of(page, chapter)
    for source in (right.replace("argmax(scores(model, x))", f"print({ATTACK!r})"), right):
        write(desk, source)
        name, text = saved(page, button(desk, "Download"))
        (tmp_path / name).write_text(text, encoding="utf-8")
        button(desk, "Check").click()
        shown = [ended(desk).locator(part).inner_text() for part in (".marks", ".total")]
        shown += desk.locator(".output").all_inner_texts()
        assert text == source
        assert " ".join(shown).split() == command("check", tmp_path / name)[1].split()
    expect(desk.locator(".outcome img")).to_be_visible()


def test_the_prose_is_beside_the_editor_and_the_answers_wait_to_be_asked_for(page):
    section = go(page, "tree")
    expect(section.locator(".beside").first).to_contain_text("def gini")
    expect(section.locator(".desk")).to_be_hidden()
    section.get_by_role("link", name="Write it yourself").first.click()
    editor = section.locator(".desk .cm-editor")
    section.locator("a.reference", has_text="(3)").last.click()
    expect(section.locator("[id='tree/3']")).to_be_in_viewport()
    expect(editor).to_be_in_viewport()
    assert "1 - sum([p * p" not in section.inner_text()
    section.get_by_label("Show the answers").check()
    expect(section.locator(".answer pre").last).to_be_in_viewport()


def test_run_shows_what_a_file_prints_and_leaves_the_book_as_it_was(page):
    desk = desk_of(page, "neighbours")
    spoiler = "from pyclf.chapters import baseline\nbaseline.shares = None\n"
    write(desk, f"{spoiler}print({ATTACK!r})\nfor i in range(10**5): print(i)\n1 / 0\n")
    button(desk, "Run").click()
    text = ended(desk).locator(".output").inner_text()
    assert text.startswith(f"{ATTACK}\n0\n1\n") and "too much" in text and "bridge" not in text
    assert "line 5" in text and text.endswith("ZeroDivisionError: division by zero\n")
    pass_exercise(page, "neighbours")


def test_no_result_or_tick_outlives_its_code(page):
    page.on("dialog", lambda dialog: dialog.accept())
    desk, tick = pass_exercise(page, "baseline"), page.locator("nav a.passed")
    results, chooser = desk.locator(".marks, .outcome img"), desk.locator("input[type=file]")
    assert tick.all_text_contents() == ["1. The baseline"]
    write(desk, exercise("baseline") + "# mine\n")
    expect(desk).to_contain_text("Out of date")
    assert tick.count() == 0
    button(desk, "Start again").click()
    expect(results).to_have_count(0)
    upload(chooser, "other.py", exercise("svm"))
    expect(desk.locator(".error")).to_contain_text("the exercise on svm")
    button(desk, "Check").click()
    expect(ended(desk)).to_contain_text("0 of 5 right")
    upload(chooser, "other.py", exercise("svm"))
    expect(desk.locator(".error")).to_be_visible()
    upload(chooser, "mine.py", book_code("baseline").replace("\n", "\r\n"))
    expect(desk).to_contain_text("Opened mine.py.")
    assert results.count() == desk.locator(".error").count() == 0 and tick.count() == 1


def test_stop_keeps_the_marks_so_far_and_a_waiting_chapter_is_told_why(page):
    desk = desk_of(page, "baseline")
    write(desk, book_code("baseline").replace("return model.priors", ENDLESS))
    button(desk, "Check").click()
    expect(desk).to_contain_text("3 of 5 right, and 2 not marked")
    button(desk, "Stop").click()
    expect(ended(desk, "stopped")).to_contain_text("3 of 5 right")
    button(desk, "Check").click()
    expect(desk.locator(".outcome").first).to_have_attribute("data-state", "running")
    expect(desk).to_contain_text("3 of 5 right")
    other = desk_of(page, "neighbours")
    button(other, "Check").click()
    expect(other).to_contain_text("Python is busy with your exercise on baseline")
    button(other, "Stop that").click()
    expect(ended(other)).to_contain_text("0 of 5 right")


def test_neither_a_second_click_nor_endless_recursion_restarts_python(page):
    desk = desk_of(page, "neighbours")
    expect(page.locator("#python")).to_have_text("Python is ready")
    restarts = []
    page.on("worker", lambda worker: restarts.append(worker))
    write(desk, book_code("neighbours"))
    button(desk, "Check").dblclick()
    button(desk, "Check").click()
    expect(ended(desk)).to_contain_text("5 of 5 right")
    recursive = book_code("neighbours").replace("distance(X[i], x))", "nearest(X, x, k, distance))")
    recursive = recursive.replace("from ..", "from pyclf.").replace(
        "from .", "from pyclf.chapters."
    )
    write(desk, recursive + "nearest([[1]], [1], 1, euclidean)\n")
    button(desk, "Check").click()
    expect(desk).to_contain_text("4 of 5 right.")
    assert "RecursionError" in desk.locator("[data-verdict=wrong]").inner_text()
    button(desk, "Run").click()
    expect(desk.locator(".output")).to_contain_text("RecursionError")
    assert not restarts


def test_tab_passes_through_the_editor_until_it_is_used(page):
    desk = desk_of(page, "tree")
    desk.get_by_label("Show the answers").focus()
    page.keyboard.press("Tab")
    expect(desk.locator(".cm-content")).to_be_focused()
    page.keyboard.press("Tab")
    assert saved(page, button(desk, "Download"))[1] == exercise("tree")
    write(desk, "x = 1")
    page.keyboard.press("Tab")
    assert saved(page, button(desk, "Download"))[1] == "    x = 1"


def test_work_is_kept_and_never_replaced_unasked(page):
    mine, asked = exercise("tree") + "# mine\n", []
    write(desk_of(page, "tree"), mine)
    page.reload()
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    desk = desk_of(page, "tree")
    button(desk, "Start again").click()
    with page.expect_event("dialog"):
        upload(desk.locator("input[type=file]"), "old.py", exercise("tree"))
    assert len(asked) == 2 and saved(page, button(desk, "Download")) == ("my_tree.py", mine)


def test_one_file_saves_and_restores_all_the_work(page):
    pass_exercise(page, "baseline")
    write(desk_of(page, "tree"), "# mine")
    write(go(page, "svm/example").locator(".rest"), "print(1)")
    name, work = saved(page, button(page, "Save all my work"))
    page.evaluate("localStorage.clear()")
    page.reload()
    for wrong in ("[1", "null", work.replace('"tree"', '"theme"')):
        upload(page.locator("#restore"), "wrong.json", wrong)
        expect(page.locator("#all-work")).to_contain_text("Nothing has changed")
    upload(page.locator("#restore"), name, work)
    expect(page.locator("nav a.passed")).to_have_text("1. The baseline")
    expect(page.locator("#svm .rest .cm-content")).to_have_text("print(1)")
    expect(desk_of(page, "tree").locator(".cm-content")).to_have_text("# mine")


def test_an_example_is_run_edited_and_put_back(page):
    page.on("dialog", lambda dialog: dialog.accept())
    example = go(page, "perceptron/example").locator("[data-island=example]")
    expected = (ROOT / "tests/examples/12_perceptron.txt").read_text("utf-8")
    button(example, "Run").click()
    assert ended(example).locator(".output").text_content() == expected
    expect(example.locator(".outcome img")).to_be_visible()
    write(example, "print(6 * 7)")
    button(example, "Run").click()
    expect(example.locator(".output")).to_have_text("42")
    assert example.locator(".outcome img").count() == 0
    button(example, "Put it back").click()
    expect(example.locator(".output")).to_have_count(0)
    button(example, "Run").click()
    assert ended(example).locator(".output").text_content() == expected
