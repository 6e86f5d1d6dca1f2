"""Each screen and a page in Firefox and in Safari's engine, where their drivers are installed."""

import os
import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

import polarize

TURN = "9s7s4hJd"
SHOWN = "return document.querySelector('main').innerText"


def firefox():
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


@pytest.fixture(params=[firefox, webkit])
def driver(request):
    needs_a_display = request.param is webkit and not os.environ.get("DISPLAY")
    if needs_a_display or not shutil.which(
        "geckodriver" if request.param is firefox else "WebKitWebDriver"
    ):
        pytest.skip(f"no driver for {request.param.__name__}")
    with request.param() as opened:
        opened.set_window_size(1400, 1000)
        yield opened


def test_each_screen_and_a_page(driver, server, cli):
    def sees(text):
        WebDriverWait(driver, 90).until(lambda _: text in driver.execute_script(SHOWN))

    def click(path):
        driver.find_element("xpath", path).click()

    driver.get(f"{server.address}#board?hero=AA")
    sees(f"Hero {polarize.analyze_board('9s7s4h', 'AA').summary['hero_equity']:.1%}")
    click("//button[@name='KQs']")
    sees(f"Hero {polarize.analyze_board('9s7s4h', 'AA,KQs').summary['hero_equity']:.1%}")

    driver.get(f"{server.address}#solve?board={TURN}")
    sees("decisions, in")
    click("//button[@class='main' and text()='Solve']")
    sees(f"{polarize.solve(TURN).actions.frequency[0]:.1%} of the time")

    driver.get(f"{server.address}#hands?batch=example")
    sees("Read 4 hands.")
    driver.get(f"{server.address}#preflop?shown=best")
    sees("Best play wins 0.887")

    cli("board", TURN, "--out", "out")
    driver.get(Path("out/report.html").resolve().as_uri())
    click("//button[@name='8h']")
    sees("On the 8h")
