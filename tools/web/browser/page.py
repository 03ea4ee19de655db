"""The game's side of its talk with the page, through the functions that `workers/game.js` lends."""

from typing import Any

from pyodide.ffi import can_run_sync, run_sync, to_js


class Page:
    def __init__(self, worker: Any) -> None:
        self._worker = worker

    def wait(self, most_ms: int) -> str:
        """Wait for the buttons, and return what they did: "+A -A" is a press and a release."""
        if can_run_sync():
            return str(run_sync(self._worker.wait(most_ms)))
        return str(self._worker.waitBlocking(most_ms))

    def show(self, pixels: bytearray, brightness: float, lights: int) -> None:
        self._worker.show(to_js(pixels), brightness, lights)

    def tone(self, hertz: int) -> None:
        self._worker.tone(hertz)

    def save(self, file: bytes) -> None:
        self._worker.save(to_js(file))

    def offer_files(self) -> None:
        self._worker.offerFiles()
