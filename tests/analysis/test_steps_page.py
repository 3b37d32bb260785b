"""The page of `steps --html`, in a real browser."""

from pathlib import Path

import pytest
from support import NASTY, run, save

import pencilsat


def shown(browser, selector):
    script = "return [...document.querySelectorAll(arguments[0])].filter(x => !x.closest('.off'))"
    return browser.execute_script(script, selector)


@pytest.mark.full
def test_the_arrow_keys_walk_the_page_alone_and_in_a_notebook(browser):
    from selenium.webdriver import Keys

    puzzle = pencilsat.example("heart").replace(name=NASTY)
    walk = pencilsat.steps(puzzle)
    assert run("steps", save("p.json", puzzle), "--html", "walk.html").returncode == 0
    Path("notebook.html").write_text(walk._repr_html_(), "utf-8")
    for name in ("walk.html", "notebook.html"):
        browser.get(Path(name).resolve().as_uri())
        if name == "notebook.html":
            browser.switch_to.frame(0)
        body = browser.find_element("tag name", "body")
        assert NASTY in body.text and not shown(browser, "img, [src], [href]")
        body.find_element("tag name", "h1").click()
        last = len(walk.steps)
        for keys, number in ((Keys.RIGHT * 3, 3), (Keys.LEFT, 2), (Keys.END + Keys.LEFT, last)):
            body.send_keys(keys)
            (section,), step = shown(browser, "section"), walk.steps[number - 1]
            assert section.text == f"Step {number} of {last}: direct\n{step.text}"
            assert len(shown(browser, 'rect[stroke="#e8590c"]')) == len(step.cells)
            filled = "".join(pencilsat.steps(puzzle, limit=number).grid).count("#")
            assert len(shown(browser, 'rect[fill="#22262b"]')) == filled
        browser.find_element("tag name", "button").click()
        assert shown(browser, "h2")[0].text.startswith(f"Step {last - 1} ")


def opened(browser, walk, name, size=(1280, 720)):
    metrics = {"width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    Path("walk.html").write_text(walk.html(), "utf-8")
    browser.get("about:blank")
    browser.get(f"{Path('walk.html').resolve().as_uri()}#{name}")
    return browser.find_element("tag name", "body")


@pytest.mark.full
def test_a_chain_is_drawn_line_by_line_and_its_link_survives_a_reload(browser):
    from selenium.webdriver import Keys

    walk = pencilsat.steps(pencilsat.example("p7x7"))
    number, step = next(x for x in enumerate(walk.steps, 1) if len(x[1].stages) > 4)
    body = opened(browser, walk, "start")
    body.send_keys(Keys.RIGHT * number)
    browser.refresh()
    assert shown(browser, "h2")[0].text.startswith(f"Step {number} ")
    following = [stage for stage in step.stages if stage.role == "follows"]
    assert len(shown(browser, ".supposed [opacity] rect")) == 1 and shown(browser, ".broken rect")
    assert len(shown(browser, ".follows [opacity] rect")) == sum(len(x.cells) for x in following)
    browser.find_element("tag name", "body").send_keys(Keys.DOWN * 2)
    assert len(shown(browser, ".follows [opacity] rect")) == len(following[0].cells)
    assert not shown(browser, ".broken")


@pytest.mark.parametrize("size", [(1280, 720), (390, 720)])
@pytest.mark.parametrize("kind", ["hitori", pytest.param("nonogram", marks=pytest.mark.full)])
@pytest.mark.full
def test_on_a_large_board_the_place_and_the_sentence_are_in_view(browser, kind, size):
    walk = pencilsat.steps(pencilsat.generate(kind, 30, 30, 1), limit=100)
    opened(browser, walk, "start", size)
    boxes = "return arguments[0].map(x => x.getBoundingClientRect().toJSON())"
    for number in range(1, 100, 14):
        browser.execute_script(f"location.hash = 'step-{number}'; onhashchange()")
        places = shown(browser, '[data-focus="2"] rect[stroke="#e8590c"]')
        if kind == "nonogram" and size[0] < 400:  # a whole line and its clue do not fit a phone
            places = shown(browser, '[data-focus="3"] rect')
        pane, sentence, *places = browser.execute_script(
            boxes, [*shown(browser, "main"), shown(browser, "section p")[0], *places]
        )
        assert sentence["bottom"] <= size[1] and sentence["right"] <= size[0] and places
        for box in places:
            assert pane["left"] <= box["left"] and box["right"] <= pane["right"] <= size[0]
            assert pane["top"] <= box["top"] and box["bottom"] <= pane["bottom"] <= size[1]
            assert box["width"] >= (18 if kind == "hitori" else 8)


@pytest.mark.full
def test_the_first_and_the_last_screen(browser):
    hitori = pencilsat.example("hitori-4x4")
    body = opened(browser, walk := pencilsat.steps(hitori), "end")
    assert f"Its grade is {walk.grade}" in body.text and "Shade some of the numbers" in body.text
    (face,) = shown(browser, f'[data-from="{len(walk.steps) + 1}"]')
    assert not face.find_elements("css selector", "circle") and not shown(browser, "[data-to]")
    opened(browser, pencilsat.steps(pencilsat.Nonogram(rows=[[1]] * 2, cols=[[1]] * 2)), "end")
    assert len(shown(browser, ".open [opacity] rect")) == 4
    opened(browser, pencilsat.steps(hitori, ["##??", *["????"] * 3]), "start")
    assert len(shown(browser, ".broken [opacity] rect")) == 1


@pytest.mark.full
def test_pencil_marks_stay_until_their_cell_is_settled(browser):
    walk = pencilsat.steps(pencilsat.example("kakuro"))
    number, step = next(x for x in enumerate(walk.steps, 1) if x[1].excluded and not x[1].cells)
    opened(browser, walk, f"step-{number}")
    struck = shown(browser, 'text[fill="#e03131"]')
    assert sorted(x.text for x in struck) == sorted(x for _, _, x in step.excluded)
    left = '[data-from] > g > text[fill="#7a828c"]'
    assert len(shown(browser, left)) >= sum(len(x) for _, _, x in step.pencil) > 0
    opened(browser, walk, f"step-{len(walk.steps)}")
    assert not shown(browser, left)
