"""Frames a second in the playground, as Chromium draws them, on 300 points."""

import json
import shutil
import subprocess
import sys

from playwright.sync_api import sync_playwright

from .harness import heading

SECONDS = 4
RUNS = {
    "Network, 8 hidden units": ("network", "8"),
    "Network, 8 and 8": ("network", "8, 8"),
    "Network, 32 and 32": ("network", "32, 32"),
    "Perceptron": ("perceptron", None),
    "Gradient descent": ("descent", None),
}


def frames_a_second(page, address, model, hidden):
    page.goto(address)
    page.get_by_text("Epoch 0").wait_for()
    page.select_option("#model", model)
    if hidden:
        page.fill("#network_hidden", hidden)
        page.press("#network_hidden", "Enter")
    page.wait_for_timeout(500)
    page.click("#play")
    page.wait_for_timeout(1000 * SECONDS)
    return page.evaluate("frame.losses.length") / SECONDS


def main():
    heading("The playground, on 300 points", ["Run", "Frames a second", "Target"])
    line = [sys.executable, "-m", "twinceptron", "playground", "--no-browser", "--json"]
    with subprocess.Popen(line, stdout=subprocess.PIPE) as server, sync_playwright() as playwright:
        try:
            address = json.loads(server.stdout.readline())["address"]
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            for name, run in RUNS.items():
                print(f"| {name} | {frames_a_second(page, address, *run):.0f} | 10 |", flush=True)
        finally:
            server.terminate()
