"""Play, in the browser. What its lessons claim is tested in test_lessons.py."""

import re

from bridge.lessons import LESSONS
from steps import PHONE, book_code, button, expect, go, pass_exercise

from pyclf.plots.svg import COLOURS

NUMBER = re.compile(r"\d")


def settled(page):
    """The training and test accuracy, once the picture is that of the controls."""
    expect(page.locator("#play-board")).to_have_attribute("aria-busy", "false")
    expect(page.locator("#play-accuracy .training output")).to_have_text(NUMBER)
    return page.locator("#play-accuracy output").all_text_contents()


def click(page, across, up):
    board = page.locator("#play-board canvas").bounding_box()
    x, y = (across + 3.025) / 6.05, (3.025 - up) / 6.05
    page.mouse.click(board["x"] + x * board["width"], board["y"] + y * board["height"])


def pixel(page, across, up):
    place = [round((across + 3) / 0.05), round((3 - up) / 0.05)]
    read = "(canvas, [x, y]) => [...canvas.getContext('2d').getImageData(x, y, 1, 1).data]"
    return page.locator("#play-board canvas").evaluate(read, place)


def nearest_colour(rgba):
    colours = [bytes.fromhex(colour[1:]) for colour in COLOURS[:3]]
    return min(range(3), key=lambda c: sum(abs(a - b) for a, b in zip(colours[c], rgba)))


def test_the_first_screen_shows_overfitting_and_a_click_is_answered_in_view(page):
    go(page, "play")
    training, test = settled(page)
    assert training == "1.000" and float(test) < 0.8
    expect(page.locator("#play")).to_contain_text("Click the picture")
    page.get_by_role("slider", name="Neighbours, k").fill("2")
    expect(page.locator("#play-board")).to_have_attribute("data-cells", str(121**2))
    assert page.locator("#play-accuracy g.test path").get_attribute("d").count("L") == 14
    labels, strengths = set(), set()
    for step in range(-30, 31, 3):  # across the border
        across, up = 0.1, step / 20
        click(page, across + 0.02, up - 0.02)
        expect(page.locator("#play-why")).to_contain_text(f"feature 2 = {up:g},")
        expect(page.locator("#play-label")).to_have_text(re.compile("A|B"))
        colour = pixel(page, across, up)
        assert page.text_content("#play-label") == "AB"[nearest_colour(colour)]
        labels.add(nearest_colour(colour))
        strengths.add(colour[3])
    assert labels == {0, 1}
    assert len(strengths) > 1  # it is shaded by probability
    expect(page.locator("#play-label")).to_be_in_viewport()
    assert page.locator("#play-board .reason line").count() == 5
    page.set_viewport_size(PHONE)
    page.evaluate("scrollTo(0, 0)")
    expect(page.locator("#play-board .spot text")).to_be_in_viewport()


def test_each_chapter_links_to_a_lesson_that_draws_its_reason(page):
    for chapter, lesson in LESSONS.items():
        go(page, chapter).get_by_role("link", name="Open its lesson in Play.").click()
        expect(page.locator("#play-model")).to_have_value(chapter)
        assert page.input_value("#play-data") == lesson.data and settled(page)[1] != "–"
        click(page, 0.5, 0.5)
        expect(page.locator("#play-why")).to_contain_text("The result")
        assert page.locator("#play-board .reason > *").count() or chapter == "baseline", chapter


def test_step_and_play_go_through_training(page):
    go(page, "play?model=logistic&steps=0")
    loss = page.locator("#play-loss .training output")
    expect(loss).to_have_text("0.693")
    button(page, "Step").click()
    expect(page.locator("#play-value")).to_have_text("1")
    expect(loss).to_have_text(re.compile("0.5"))
    page.select_option("#play-rate", "100")
    page.click("#play-play")
    expect(page.locator("#play-value")).to_have_text("60")
    expect(page.locator("#play-play")).to_have_text("Play")
    expect(loss).to_have_text(re.compile("^[1-9]"))


def test_every_placed_point_trains_and_none_is_unseen(page):
    go(page, "play?data=penguins&model=tree&depth=5")
    page.select_option("#play-click", "2")
    page.select_option("#play-data", "moons")
    click(page, 1, 1)  # before the new data is drawn, and with no class 2 in it
    settled(page)
    expect(page.locator("#play-rows")).to_contain_text("100 training rows")
    page.select_option("#play-data", "empty")
    expect(page.locator("#play-remark")).to_contain_text("Place points")
    for label, across in enumerate((-2, 0, 2)):
        page.select_option("#play-click", str(label))
        click(page, across, 0)
    assert settled(page) == ["1.000", "–"]
    page.select_option("#play-click", "")
    page.focus("#play-board")
    for key in ["ArrowRight"] * 30 + ["Enter"]:
        page.keyboard.press(key)
    expect(page.locator("#play-why")).to_contain_text("= 3 and feature 2 = 0, the prediction is C")
    button(page, "Undo").click()
    expect(page.locator("#play-label")).to_have_text("B")
    button(page, "Clear my points").click()
    expect(page.locator("#play-remark")).to_contain_text("Place points")
    assert pixel(page, 0, 0)[3] == 0


def test_the_address_holds_the_state(page):
    go(page, "play")
    page.select_option("#play-data", "circles")
    page.select_option("#play-model", "network")
    page.select_option("#play-rate", "0.1")
    page.fill("#play-slider", "7")
    page.select_option("#play-click", "1")
    click(page, -2, 2.5)
    expect(page).to_have_url(re.compile(r"data=circles&model=network&epochs=7&rate=0.1.*=-2,2.5,1"))
    figures = settled(page)
    page.reload()
    assert settled(page) == figures
    go(page, "play?data=constructor&model=nothing&k=2&points=9,0,0;0,0,7;0,0;1,1,1&spot=x,1")
    expect(page).to_have_url(re.compile(r"#play\?data=moons&model=neighbours&k=1&points=1,1,1$"))


def test_a_finished_exercise_is_a_model(page):
    go(page, "play?model=my_neighbours&k=5")
    expect(page.locator("#play-advice")).to_contain_text("This is the book's code")
    book = settled(page)
    # It differs from the book's only at a k that the marks never try.
    source = book_code("neighbours").replace("Model(X, y, k,", "Model(X, y, 1 if k == 85 else k,")
    pass_exercise(page, "neighbours", source).get_by_role("link", name="in Play").click()
    expect(page.locator("#play-model")).to_have_value("my_neighbours")
    page.fill("#play-slider", "2")
    assert settled(page) == book
    page.fill("#play-slider", "13")
    assert settled(page)[0] == "1.000"
    page.select_option("#play-model", "neighbours")
    assert settled(page)[0] != "1.000"
