"""How long an analyst waits: from a file to a report, and inside the report."""

import os
import shutil
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd

from conceptree.errors import require

# Milliseconds from each action to the frame that shows its result.
_ACTIONS = """async () => {
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  await painted();
  const times = { open: [performance.now()] };
  async function time(action, act) {
    const start = performance.now();
    act();
    await painted();
    (times[action] ??= []).push(performance.now() - start);
  }
  const enter = (input, value) => Object.assign(input, { value }).dispatchEvent(new Event("input"));
  show("#like");
  const sliders = document.querySelectorAll("[type=range]");
  for (let i = 0; i < 24; i++) {
    await time("slider", () => enter(sliders[i % sliders.length], i / 4 - 3));
  }
  for (let row = 1; row <= 10; row++) await time("start", () => show(`#like?row=${row}`));
  show("#overview");
  for (const { name } of features.slice(0, 10)) {
    await time("search", () => enter($("search"), name.slice(0, 4)));
  }
  return times;
}"""


def time_to_report(table: pd.DataFrame, folder: Path) -> dict[str, float]:
    """Save a table as CSV, run `fit` and `report --texts` on it, and use the page.

    The commands are timed in seconds, by the clock and by the processor. The page's times are
    medians in milliseconds.
    """
    table.to_csv(folder / "table.csv", index=False)
    before, start = os.times(), time.perf_counter()
    for command in ("fit table.csv -o model.ctree", "report model.ctree -o report.html --texts"):
        arguments = [sys.executable, "-m", "conceptree", "features", *command.split()]
        subprocess.run(arguments, cwd=folder, check=True, capture_output=True)
    clock, after = time.perf_counter() - start, os.times()
    user = after.children_user - before.children_user
    system = after.children_system - before.children_system
    report = folder / "report.html"
    # Playwright will not run in a thread that has an event loop, as a notebook's has.
    with ThreadPoolExecutor(1) as thread:
        page = thread.submit(time_page, report).result()
    size = report.stat().st_size / 1e6
    return {"rows": len(table), "clock": clock, "cpu": user + system, "megabytes": size, **page}


def time_page(report: Path) -> dict[str, float]:
    """The median milliseconds to open a report in Chromium, and for each kind of action in it."""
    with require("playwright.sync_api", "test").sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, visits = browser.new_page(), []
        for _ in range(3):
            page.goto(report.as_uri())
            visits.append(page.evaluate(_ACTIONS))
        browser.close()
    return {key: statistics.median(t for v in visits for t in v[key]) for key in visits[0]}
