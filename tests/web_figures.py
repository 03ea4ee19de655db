"""Measures the web page in Chromium, for docs/web.md: `python -m tests.web_figures`."""

import gzip
import os
import random
import statistics
import tempfile
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

import tools.simulator.screen  # noqa: F401 (sets Blinka up before any screen imports displayio)
from badge.keys import NAMES
from tests.browsing import KEYBOARD, Host, Tab, built_site, launch_options, record, site_with
from tools.players import bot_named
from tools.simulator import pilot

PLAYED, RANDOM, BATCH, STARTS = 7000, 3000, 1000, 7
_KEEP_THE_MEMORY = """
const instantiate = WebAssembly.instantiate;
WebAssembly.instantiate = async (...given) => {
  const made = await instantiate(...given);
  self.memory ??= made.instance?.exports.memory;
  return made;
};
"""
_NOTE_FRAMES = """
const put = CanvasRenderingContext2D.prototype.putImageData;
CanvasRenderingContext2D.prototype.putImageData = function (...given) {
  put.apply(this, given);
  globalThis.drawnAt ??= performance.now();
};
"""
_PRESS = """async (keys) => {
  const delays = [];
  for (const key of keys) {
    globalThis.drawnAt = undefined;
    const began = performance.now();
    for (const type of ["keydown", "keyup"])
      dispatchEvent(new KeyboardEvent(type, { key, code: key }));
    await goOn();
    if (drawnAt) delays.push(drawnAt - began);
  }
  return delays;
}"""


def presses(folder):
    """Whole games as the `normal` bot would play them, then buttons at random."""

    def games(app):
        while True:
            yield from pilot.next_move(app, bot_named(app.game_in_use, "normal"))

    played = record(folder, lambda app: islice(games(app), PLAYED), every=PLAYED).keys
    return [KEYBOARD[name] for name in played + random.Random(1).choices(NAMES, k=RANDOM)]


def megabytes(tab, session):
    """Python's memory, and that of the process that runs the tab, after a garbage collection."""
    session.send("HeapProfiler.collectGarbage")
    python = tab.worker().evaluate("(gc(), memory.buffer.byteLength)")
    sizes = []
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):  # an earlier tab's may have just ended
            if "--type=renderer" in " ".join(process.cmdline()):
                sizes.append(process.memory_info().rss)
    return python / 2**20, max(sizes) / 2**20


def main():
    packed = sum(len(gzip.compress(data)) for data in built_site().values())
    print(f"site: {sum(map(len, built_site().values())) / 2**20:.1f} MB", end=", ")
    print(f"{packed / 2**20:.1f} MB gzipped")
    options = launch_options()
    options["args"].append("--js-flags=--expose-gc")
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Host(Path(folder))) as host,
        sync_playwright() as driver,
        driver.chromium.launch_persistent_context(Path(folder, "profile"), **options) as context,
    ):
        host.publish(site_with(_KEEP_THE_MEMORY))
        keys, starts = presses(Path(folder)), []
        context.add_init_script(_NOTE_FRAMES)
        tab = Tab(context, host.url).open()
        for _ in range(STARTS):
            tab.page.close()
            tab = Tab(context, host.url).open()
            starts.append(tab.page.evaluate("drawnAt") / 1000)
        print(f"title from the cache: median {statistics.median(starts):.1f} s", end=", ")
        print(f"worst {max(starts):.1f} s, at load {os.getloadavg()[0]:.1f}")
        session, delays = context.new_cdp_session(tab.page), []
        for done in range(0, len(keys) + 1, BATCH):
            print(
                "{} presses: Python {:.0f} MB, tab {:.0f} MB".format(done, *megabytes(tab, session))
            )
            delays += tab.page.evaluate(_PRESS, keys[done : done + BATCH])
        shares = statistics.quantiles(delays, n=100)
        print(f"press to picture: median {shares[49]:.0f} ms, 99% {shares[98]:.0f} ms", end=", ")
        print(
            f"worst {max(delays):.0f} ms, {sum(each > 50 for each in delays)} of {len(delays)}",
            end=" ",
        )
        print(f"over 50 ms, at load {os.getloadavg()[0]:.1f}; errors: {tab.errors}")


if __name__ == "__main__":
    main()
