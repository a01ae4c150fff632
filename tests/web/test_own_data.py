"""The page "Your own CSV": what it shows is what the commands give for what it was given."""

import re

from steps import ATTACK, PHONE, button, ended, expect, go, rows_of, saved, upload
from support import CASES, ROOT, command

from pyclf.cli.main import parser_for

PLANTS = "height,soil,kind\n" + "".join(
    f"{i % 7 + 10 * (i % 2)}.5,{'clay' if i % 3 else 'sand'},{'tall' if i % 2 else 'short'}\n"
    for i in range(30)
)


def open_file(page, name, content):
    go(page, "data")
    upload(page.locator("#data-file"), name, content)
    expect(page.locator("#data .controls > b").first).to_have_text(name)
    return described(page)


def described(page):
    expect(page.locator("#data-described")).to_have_attribute("aria-busy", "false")
    return page.locator("#data-described")


def train(page, state="done"):
    page.click("#data-train")
    return ended(page.locator("#data-trained"), state)


def labels(page):
    return saved(page, page.locator("#data-labels"))[1]


def test_every_option_of_the_commands_has_a_control():
    controls = (ROOT / "docs/web/src/data/options.tsx").read_text("utf-8")
    for name in ("describe", "compare", "report", "train", "predict"):
        commands = parser_for([name])._subparsers._group_actions[0].choices
        options = set(re.findall(r"--[a-z-]+", commands[name].format_help()))
        for option in options - {"--help", "--json", "--jobs", "--output"}:
            assert f'"{option}":' in controls


def test_the_results_are_the_commands(page, tmp_path):
    text = (CASES / "unnamed-group.csv").read_text().replace("sbp", ATTACK).replace("relapse", "é")
    data, model = tmp_path / "d.csv", tmp_path / "m.json"
    data.write_text(text, encoding="utf-8")
    page.set_viewport_size(PHONE)
    expect(open_file(page, "-<b onmouseover=x>.csv", text)).to_contain_text(ATTACK)
    page.get_by_label("Use of age").select_option("drop")
    page.select_option("#data-target", "é")
    page.select_option("#data-models", "ticked")
    page.get_by_label("tree", exact=True).check()
    page.click("#data-compare")
    compared = ended(page.locator("#data-compared"))
    printed = command("compare", data, "--drop", "age", "--models", "logistic,tree")[1]
    table = [list(filter(None, row)) for row in rows_of(compared)]
    assert table == [re.split("  +", line.strip()) for line in printed.splitlines()[1:5]]
    assert "AUC" in table[0] and page.evaluate("document.documentElement.scrollWidth") <= 360

    assert "<h2>Summary</h2>" in saved(page, page.locator("#data-report"))[1]
    assert [list(filter(None, row)) for row in rows_of(compared)] == table

    expect(train(page)).to_contain_text("Held-out accuracy")
    upload(page.locator("#data-new"), "new.csv", text)
    command("train", data, "--drop", "age", "--model", "logistic", "-o", model)
    expected = command("predict", model, data)[1]
    assert labels(page) == expected
    first = [row[0] for row in rows_of(page.locator("#data-labelled"))]
    assert first == [line.split(",")[-1] for line in expected.splitlines()[:9]]
    page.get_by_label("Use of age").select_option("")
    expect(page.locator("#data .result-table")).to_have_count(0)
    expect(page.locator("#data-labels")).to_be_disabled()


def test_a_file_that_is_chosen_again_is_read_again(page, tmp_path):
    path, new = tmp_path / "plants.csv", tmp_path / "new.csv"

    def choose(words, file, text):
        file.write_text(text)
        with page.expect_file_chooser() as chooser:
            button(page, words).click()
        assert chooser.value.element.input_value() == ""  # or a browser would report no change
        chooser.value.set_files(file)

    go(page, "data")
    choose("Open a CSV file", path, PLANTS.replace("\n", "\n1\n", 3))
    expect(page.locator("#data .error")).to_contain_text("line")
    choose("Open a CSV file", path, PLANTS)
    expect(page.locator("#data .error")).to_have_count(0)
    expect(train(page)).to_contain_text("on 30 rows")
    choose("Open a CSV file", path, PLANTS + "3.5,sand,short\n")
    expect(page.locator("#data-save")).to_be_disabled()
    expect(train(page)).to_contain_text("on 31 rows")
    choose("Open the new rows", new, "height,soil\n1.5,clay\n")
    assert labels(page).endswith(",short\n")
    choose("Open the new rows", new, "height,soil\n15.5,clay\n")
    expect(page.locator("#data-labelled")).to_contain_text("15.5")
    assert labels(page).endswith(",tall\n")


def test_a_typo_keeps_the_class_and_a_second_file_starts_afresh(page):
    accented = PLANTS.replace("tall", "Adélie")
    place = open_file(page, "old.csv", accented.encode("cp1252"))
    assert "--" not in place.locator(".error").text_content()
    place.locator(".error").get_by_role("button", name="Encoding").click()
    page.keyboard.type("cp1252")
    page.select_option("#data-target", "soil")
    page.fill("#data-encoding", "cp12522")
    expect(place.locator(".error")).to_contain_text("cp12522")
    page.fill("#data-encoding", "cp1252")
    expect(train(page)).to_contain_text("to predict 'soil'")  # with no pause after the typing
    expect(open_file(page, "second.csv", accented)).to_contain_text("Adélie: 15 rows")
    assert page.input_value("#data-target") == page.input_value("#data-encoding") == ""


def test_a_click_is_not_lost_when_a_result_arrives_under_it(page):
    open_file(page, "plants.csv", PLANTS).locator("summary").click()
    page.fill("#data-skip", "many")
    page.hover("#data-train")
    page.mouse.down()
    page.wait_for_timeout(1500)  # long enough for the error to come, which moves the button
    page.mouse.up()
    expect(ended(page.locator("#data-trained"), "failed")).to_contain_text("Lines above the table")


def test_what_a_message_asks_for_can_be_done_and_labels_follow_the_model(page):
    open_file(page, "plants.csv", PLANTS)
    page.select_option("#data-model", "svm")
    train(page)
    upload(page.locator("#data-new"), "new.csv", PLANTS)
    page.check("#data-probabilities")
    button(ended(page.locator("#data-labelled"), "failed"), "Calibrate").click()
    expect(page.locator("#data-save")).to_be_enabled()
    page.keyboard.press("Space")
    train(page)
    assert labels(page).startswith("height,soil,kind,prediction,P(short),P(tall)\n")

    page.fill("#data-recall", "0.9")
    button(train(page, "failed"), "Class of interest").click()
    page.select_option("#data-positive", "tall")
    expect(train(page)).to_contain_text("It says 'tall' from a probability of")
    page.fill("#data-recall", "")
    page.select_option("#data-model", "baseline")
    expect(page.locator("#data-labels")).to_be_disabled()
    train(page)
    assert labels(page).count(",short,0.5,0.5") == 30


def test_a_bundled_set_and_a_saved_model(page):
    go(page, "data")
    page.select_option("#data-bundled", "weather")
    page.check("#data-all-rows")
    page.click("#data-compare")
    expect(ended(page.locator("#data-compared"))).to_contain_text("14 rows")
    page.select_option("#data-model", "tree")
    page.get_by_text("Settings", exact=True).click()
    page.get_by_label("max_depth").fill("1")
    train(page)
    name, model = saved(page, page.locator("#data-save"))
    assert re.search(r'"max_depth": ?1\b', model)
    page.reload()
    upload(page.locator("#data-saved-model"), "plants.csv", PLANTS)
    expect(page.locator("#data-opened .error")).to_contain_text("plants.csv is not")
    upload(page.locator("#data-saved-model"), name, model)
    upload(
        page.locator("#data-new"),
        "new.csv",
        "outlook,temperature,humidity,windy\novercast,hot,high,true\n",
    )
    assert labels(page).endswith("true,yes\n")
