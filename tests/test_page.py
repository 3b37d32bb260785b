"""The page of `steps --html`, in a real browser."""

import os
from pathlib import Path
from shutil import which

import pytest
from support import need, run, save

import pencilsat

NASTY = "</title></script><img src=x onerror=\"document.title='run'\">"
FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync"""


@pytest.fixture
def browser():
    need("selenium", "chromedriver")
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    for flag in [*FLAGS.split(), *["--no-sandbox"] * (os.geteuid() == 0)]:
        options.add_argument(flag)
    with webdriver.Chrome(options, webdriver.ChromeService(which("chromedriver"))) as driver:
        yield driver


def shown(browser, selector):
    script = "return [...document.querySelectorAll(arguments[0])].filter(x => !x.closest('.off'))"
    return browser.execute_script(script, selector)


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
        for keys, number in ((Keys.RIGHT * 3, 3), (Keys.LEFT, 2), (Keys.END + Keys.RIGHT, last)):
            body.send_keys(keys)
            (section,), step = shown(browser, "section"), walk.steps[number - 1]
            assert section.text == f"Step {number} of {last}: direct\n{step.text}"
            assert len(shown(browser, 'rect[stroke="#e8590c"]')) == len(step.cells)
            filled = "".join(pencilsat.steps(puzzle, limit=number).grid).count("#")
            assert len(shown(browser, 'rect[fill="#22262b"]')) == filled
        browser.find_element("tag name", "button").click()
        assert shown(browser, "h2")[0].text.startswith(f"Step {last - 1} ")
