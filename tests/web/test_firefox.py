"""The web page's main jobs, in Firefox. Selenium drives it, for Playwright needs its own build."""

import shutil

import pytest
from steps import PAGE, book_code
from support import ROOT, command

webdriver = pytest.importorskip("selenium.webdriver")
FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
pytestmark = pytest.mark.skipif(
    not (PAGE.is_file() and FIREFOX and shutil.which("geckodriver")),
    reason="needs Firefox, geckodriver and PYCLF_PAGE",
)


class Reader:
    def __init__(self, driver, downloads):
        self.driver, self.downloads = driver, downloads

    def until(self, condition):
        from selenium.webdriver.support.wait import WebDriverWait

        return WebDriverWait(self.driver, 120, 0.1).until(lambda _: condition())

    def find(self, selector):
        return self.until(lambda: self.driver.find_element("css selector", selector))

    def text(self, selector):
        script = "return document.querySelector(arguments[0])?.textContent ?? ''"
        return self.driver.execute_script(script, selector)

    def sees(self, selector, words):
        return self.until(lambda: words in self.text(selector))

    def go(self, address):
        self.driver.execute_script("location.hash = arguments[0]", address)
        self.until(self.find(f"#{address.split('/')[0].split('?')[0]}").is_displayed)


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    downloads, options = tmp_path_factory.mktemp("downloads"), webdriver.FirefoxOptions()
    options.binary_location = FIREFOX
    options.add_argument("--headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    service = webdriver.FirefoxService(shutil.which("geckodriver"))
    with webdriver.Firefox(options=options, service=service) as driver:
        driver.get(PAGE.as_uri())
        yield Reader(driver, downloads)


def test_an_equation_is_set_and_an_example_runs(reader):
    reader.go("perceptron/example")
    top, bottom = (reader.find(f"[id='perceptron/3'] mfrac > :nth-child({n})") for n in (1, 2))
    assert top.rect["y"] + top.rect["height"] <= bottom.rect["y"]
    reader.find("#perceptron [data-island=example] button.main").click()
    reader.find("#perceptron .rest .outcome img")
    expected = (ROOT / "tests/examples/12_perceptron.txt").read_text("utf-8")
    assert reader.text("#perceptron .rest .output") == expected


def test_an_exercise_is_marked(reader, tmp_path):
    reader.go("neighbours/exercise")
    right = book_code("neighbours")
    recursive = right.replace("distance(X[i], x))", "nearest(X, x, k, distance))")
    for name, source, total in [("wrong.py", recursive, "4 of 5"), ("right.py", right, "5 of 5")]:
        reader.driver.execute_script("window.confirm = () => true")
        (tmp_path / name).write_text(source, encoding="utf-8")
        reader.find("#neighbours .desk input[type=file]").send_keys(str(tmp_path / name))
        reader.sees("#neighbours .desk", f"Opened {name}")
        reader.find("#neighbours .desk button.main").click()
        reader.find("#neighbours .desk .outcome[data-state=done]")
        assert reader.text("#neighbours .total") == f"{total} right."
    assert reader.text("#neighbours .desk .output") in command("check", tmp_path / "right.py")[1]


def test_play(reader):
    reader.go("play?model=tree&depth=12")
    reader.sees("#play-accuracy .training", "1.000")
    reader.find("#play-board").click()
    reader.find("#play-board .reason rect")
    assert reader.text("#play-label") in ("A", "B")


def test_a_users_file_is_compared_and_labelled(reader, tmp_path):
    [data], model = (ROOT / "pyclf").rglob("iris.csv"), tmp_path / "model.json"
    reader.go("data")
    reader.find("#data-file").send_keys(str(data))
    reader.sees("#data-classes", "setosa: 50 rows")
    reader.find("#data-compare").click()
    reader.find("#data-compared [data-state=done]")
    printed = command("compare", data)[1].split("\n\n")[0]
    assert reader.text("#data-compared .result-table").replace(" ", "") == "".join(printed.split())
    reader.find("#data-train").click()
    reader.find("#data-new").send_keys(str(data))
    reader.find("#data-labels:enabled").click()
    command("train", data, "--model", "logistic", "-o", model)
    labels, expected = reader.downloads / "labels.csv", command("predict", model, data)[1]
    assert reader.until(lambda: labels.exists() and labels.read_text("utf-8")) == expected
