"""The main jobs in Firefox and in Safari's engine, where their drivers are installed."""

import os
import shutil
from pathlib import Path

import pytest
from played import written
from screens import NARROW, NARROW_RANGES, TURN
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.support.wait import WebDriverWait

import polarize

IN_VIEW = """
const box = arguments[0].getBoundingClientRect();
return box.height > 0 && box.top >= 0 && box.top + 10 < innerHeight"""
# A driver can give a file from the disk only to an input. From there it is dropped as it is.
SPARE_INPUT = """
return document.body.appendChild(Object.assign(document.createElement("input"), {type: "file"}))"""
DROP = """
const [input, zone] = arguments, dataTransfer = new DataTransfer();
dataTransfer.items.add(input.files[0]);
for (const name of ["dragover", "drop"])
  zone.dispatchEvent(new DragEvent(name, {dataTransfer, bubbles: true, cancelable: true}));
input.remove()"""


def firefox():
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox") or ""
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


@pytest.fixture(params=[firefox, webkit])
def driver(request):
    if request.param is firefox and not shutil.which("geckodriver"):
        pytest.skip("no driver for Firefox")
    if request.param is webkit and not (
        shutil.which("WebKitWebDriver") and "DISPLAY" in os.environ
    ):
        pytest.skip("no driver for WebKit, or no display")
    with request.param() as opened:
        opened.set_window_size(1400, 900)
        yield opened


def test_each_screen_and_a_page(driver, server, cli):
    def until(test):
        return WebDriverWait(driver, 90, 0.1, [WebDriverException]).until(lambda _: test())

    def sees(text):
        path = f'//main//*[text()[contains(., "{text}")]]'
        until(
            lambda: any(
                driver.execute_script(IN_VIEW, one) for one in driver.find_elements("xpath", path)
            )
        )

    def click(path):
        until(lambda: driver.find_element("xpath", path).click() is None)

    def drop(file, zone):
        (spare := driver.execute_script(SPARE_INPUT)).send_keys(str(Path(file).resolve()))
        driver.execute_script(DROP, spare, until(lambda: driver.find_element("css selector", zone)))

    def sees_equity_of(hero):
        sees(f"Hero {polarize.analyze_board('9s7s4h', hero).summary['hero_equity']:.1%}")

    driver.get(f"{server.address}#board?hero=AA")
    sees_equity_of("AA")
    click("//button[@name='KQs']")
    sees_equity_of("AA,KQs")
    Path("range.txt").write_text("22+")
    drop("range.txt", ".range-editor")
    sees_equity_of("22+")

    driver.get(f"{server.address}#solve?board={TURN}&{NARROW}")
    click("//button[@class='main' and text()='Solve']")
    sees(f"{polarize.solve(TURN, *NARROW_RANGES).actions.frequency[0]:.1%} of the time")
    click("//button[text()='Split the EV']")
    sees("Where the EV comes from")
    polarize.solve(f"{TURN}2c", save="river.zip")
    drop("river.zip", ".results")
    sees("BB is to act")

    play = "B: raises $24 to $25; S: folds; X: folds; B collected $2.50 from pot"
    Path("hand.txt").write_text(written(play, 2.5, (25,) * 3, ("S", "X", "B"), 1, {"S": "As Ad"}))
    driver.get(f"{server.address}#hands")
    drop("hand.txt", ".drop-zone")
    sees("Read 1 hand.")
    click("//button[text()='Replay']")
    sees("One mistake lost")

    driver.get(f"{server.address}#preflop")
    click("//button[text()='Show the best play']")
    sees("Best play wins 0.887")

    cli("board", TURN, "--out", "out")
    driver.get(Path("out/report.html").resolve().as_uri())
    click("//button[@name='8h']")
    until(lambda: "On the 8h" in driver.find_element("css selector", ".story").text)
