"""Time the app in Chromium, from the pointer's event to the frame that shows its figures.

Usage: python benchmarks/app.py
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path

from playwright.sync_api import Page, sync_playwright
from timing import shown

import polarize

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from made_hands import preflop_hands

STORED_HANDS = 100_000

# The frame is drawn after its callback, and before the timer that this sets.
STOPWATCH = """(watched) => { window.taken = new Promise((done) => {
  let start;
  const begin = (event) => { start = event.timeStamp; };
  addEventListener("pointerdown", begin, { once: true, capture: true });
  new MutationObserver((_, observer) => {
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => done((performance.now() - start) / 1000)));
  }).observe(document.querySelector(watched), { childList: true });
}) }"""


def clicked(page: Page, target: str, watched: str) -> float:
    page.evaluate(STOPWATCH, watched)
    page.click(target)
    taken = page.evaluate("window.taken")
    page.wait_for_timeout(150)
    return taken


def row(job: str, times: Iterable[float]) -> None:
    times = list(times)
    print(f"| {job} | {shown(statistics.median(times))} | {shown(max(times))} |", flush=True)


def strokes(page: Page, address: str) -> None:
    classes = [f"{high}{low}o" for high in "KQJT" for low in "98765"]
    for flop in ("9s7s4h", "Kh7d2s"):
        page.goto(f"{address}#board?board={flop}")
        page.wait_for_selector(f".command:has-text('{flop}')")
        times = [clicked(page, f".canvas [name={name}]", ".equity-bar") for name in classes]
        row(f"A stroke of a range, on {flop}", times)


def nodes(page: Page, address: str) -> None:
    page.goto(f"{address}#solve?tree=standard")
    page.click(".inputs button.main")
    page.wait_for_selector(".actions button", timeout=600_000)
    times: dict[str, list[float]] = {}
    for turn, river in (("Jd", "8h"), ("2c", "As"), ("Ks", "7d"), ("6h", "Qc"), ("9d", "3s")):
        check, card = ".actions >> text=check", ".explorer .card-pad [name='{}']".format
        for job, target in [
            ("Open a decision", check),
            ("Open the end of the flop, with every turn", check),
            ("Open a decision", card(turn)),
            ("Open a decision", check),
            ("Open the end of a turn, which solves every river again", check),
            ("Open a decision", card(river)),
            ("Open a decision", ".line-so-far button"),
        ]:
            times.setdefault(job, []).append(clicked(page, target, ".line-so-far"))
    for job, taken in times.items():
        row(job, taken)


def drills(page: Page, address: str) -> None:
    """Goes on from the solved flop. An answer brings its mark and the next question at once."""
    page.click("text=Drill from here")
    row("Answer a drill after the flop", answers(page))
    page.goto("about:blank")
    page.goto(f"{address}#drill?seed=1")
    page.click("text=Deal >> nth=0")
    row("Answer a drill before the flop", answers(page))


def answers(page: Page) -> Iterable[float]:
    page.wait_for_selector(options := ".drill-table .actions button", timeout=120_000)
    for _ in range(40):
        yield clicked(page, f"{options} >> nth=1", ".drill-table [role=status]")
        page.keyboard.press("Enter")


def hand_list(page: Page, address: str) -> None:
    page.goto(f"{address}#hands")
    started, rows = time.perf_counter(), ".hand-list tbody"
    page.wait_for_selector(rows)
    row(f"Open a list of {STORED_HANDS:,} hands", [time.perf_counter() - started])
    columns = ("Result", "Cards", "Pot", "Seat", "Board", "Date")
    row("Sort it, while it is marked", (clicked(page, f"th >> text={c}", rows) for c in columns))
    page.click(".marking >> text=Pause")
    page.wait_for_selector("text=Go on marking")
    page.wait_for_timeout(2000)
    row("Sort it, with that paused", (clicked(page, f"th >> text={c}", rows) for c in columns))
    row("Turn its page", (clicked(page, "text=Next →", rows) for _ in range(6)))
    page.click(".hand-list >> text=Replay")
    page.wait_for_selector(".felt .pot")
    row(
        "Go on to another hand's replay",
        (clicked(page, "text=Hand below", ".felt") for _ in range(6)),
    )


if __name__ == "__main__":
    print("| job | median | slowest |\n|---|---|---|")
    os.environ["POLARIZE_DATA_DIR"] = (data := tempfile.TemporaryDirectory()).name
    (text := Path(data.name, "made.txt")).write_text(
        preflop_hands(polarize.solve_table(), STORED_HANDS)[0]
    )
    polarize.read_hands(text, db=Path(data.name, "hands.duckdb"))
    command = [sys.executable, "-m", "polarize", "app", "--no-open"]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as app,
        sync_playwright() as driver,
    ):
        try:
            browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
            opened, start = (
                browser.new_page(viewport={"width": 1440, "height": 900}),
                app.stdout.readline().strip(),
            )
            opened.wait_for_timeout(10_000)  # the app first loads the solver, in the background
            strokes(opened, start)
            nodes(opened, start)
            drills(opened, start)
            hand_list(opened, start)
        finally:
            app.terminate()
