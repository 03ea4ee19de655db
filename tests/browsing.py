"""Serves the site, plays it in Chromium, and records the simulator to compare it with."""

import base64
import os
import shutil
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from pathlib import Path

from PIL import Image

from badge.keys import NAMES
from tests.sitting import sit
from tools.simulator.machine import LONGEST_PAUSE_MS, THINKING_MS
from tools.vm.host import MissingToolError
from tools.web.runtime import NoRuntimeError
from tools.web.site import site_files, write_site

PATIENCE_MS = 120_000
SEED = 1  # that of `sit`
PLAIN_HOST = "canasta.test"  # loopback, under a name that the browser does not trust
PHONE = {"viewport": {"width": 390, "height": 750}, "has_touch": True, "is_mobile": True}
PHONE_SIDEWAYS = PHONE | {"viewport": {"width": 844, "height": 350}}
KEYBOARD = {"A": "a", "B": "b", "START": "Enter", "SELECT": "Tab"} | {
    name: "Arrow" + name.title() for name in ("LEFT", "RIGHT", "UP", "DOWN")
}

# The simulator's scripted clock, put around the page: pauses pass at once, and a wait for the
# player is held back until the test has pressed and let go, however slow the computer is.
_STEP_THE_PAGE = f"""
globalThis.Worker = class extends Worker {{
  constructor(...options) {{
    super(...options);
    this.addEventListener("message", (event) => {{
      if (event.data.kind !== "wait" || !event.isTrusted) return;
      const ms = event.data.value;
      event.stopImmediatePropagation();
      if (ms <= {LONGEST_PAUSE_MS}) return super.postMessage({{ events: "", passed: ms }});
      globalThis.goOn = () => {{
        globalThis.goOn = undefined;
        const waiting = new Promise((resolve) => (globalThis.onWaiting = resolve));
        this.dispatchEvent(new MessageEvent("message", {{ data: event.data }}));
        return waiting;
      }};
      globalThis.onWaiting?.();
    }});
  }}
  postMessage(message, ports) {{
    super.postMessage(message.events ? {{ ...message, passed: {THINKING_MS} }} : message, ports);
  }}
}};
"""
_STEP_THE_CLOCK = """() => {
  let now = Math.ceil(performance.now()) + 0.5;
  performance.now = () => now;
  addEventListener("message", ({ data }) => (now += data.passed ?? 0), { capture: true });
}"""
_GO_ON = f"""() => new Promise((resolve, reject) => {{
  const timer = setTimeout(() => reject(new Error("the game never came back")), {PATIENCE_MS});
  goOn().then(() => resolve(clearTimeout(timer)));
}})"""
_PIXELS = """() => {
  const { data } = document.getElementById("screen").getContext("2d").getImageData(0, 0, 160, 128);
  return btoa(Array.from(data, (byte) => String.fromCharCode(byte)).join(""));
}"""


@cache
def built_site():
    try:
        return site_files()
    except NoRuntimeError as error:
        raise MissingToolError(f"the web page: {error}") from None


def site_with(prelude):
    """The site, with some JavaScript that runs in its workers before Python starts."""
    name = "workers/python.js"
    return built_site() | {name: prelude.encode() + built_site()[name]}


def launch_options():
    path = os.environ.get("CANASTA_CHROMIUM") or next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if not path or not find_spec("playwright"):
        raise MissingToolError("the web page: install Chromium, or set CANASTA_CHROMIUM")
    only_loopback = f"MAP {PLAIN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    flags = [f"--host-resolver-rules={only_loopback}", "--no-proxy-server", "--disable-quic"]
    return {"executable_path": path, "args": flags, "timeout": PATIENCE_MS}


class _PlainHandler(SimpleHTTPRequestHandler):
    """A server that knows only the oldest types of file."""

    def guess_type(self, path):
        types = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
        return types.get(Path(path).suffix, "application/octet-stream")

    def log_message(self, *_):
        pass


class Host:
    """Serves a site from a subfolder, on loopback."""

    def __init__(self, root):
        self.folder = root / "my games/canasta"
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_PlainHandler, directory=root))
        self.url = f"http://127.0.0.1:{self._server.server_port}/my%20games/canasta/"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def publish(self, files):
        write_site(files, self.folder)

    def close(self):
        self._server.shutdown()
        self._server.server_close()


@dataclass
class Recording:
    """A sitting at the simulator: its presses, and its screen after some numbers of them."""

    keys: list[str] = field(default_factory=list)
    screens: dict[int, Image.Image] = field(default_factory=dict)


def record(folder, player, every=1):
    recording = Recording()

    def watched(app):
        for key in player(app):
            if len(recording.keys) % every == 0:
                recording.screens[len(recording.keys)] = app.hardware.display.image()
            recording.keys.append(NAMES[key])
            yield key
        recording.screens[len(recording.keys)] = app.hardware.display.image()

    sit(folder, watched)
    return recording


class Tab:
    """A tab with the page in it. Unless `is_stepped` is off, it has the simulator's clock."""

    def __init__(self, context, url, is_stepped=True):
        self.page = context.new_page()
        self.url = f"{url}?seed={SEED}"
        self.errors = []
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda said: self._note(said.text))
        if is_stepped:
            self.page.add_init_script(_STEP_THE_PAGE)

    def _note(self, text):
        if "Traceback" in text:
            self.errors.append(text)

    def put_file(self, data):
        """Store a file before the page is opened, as an earlier visit would have."""
        self.page.goto(self.url.replace("?", "page.css?"))
        self.page.evaluate(
            """async (text) => (await import("./storage.js"))
                .save(Uint8Array.from(atob(text), (letter) => letter.charCodeAt()))""",
            base64.b64encode(data).decode(),
        )

    def open(self):
        self.page.goto(self.url)
        return self.started()

    def started(self):
        self.page.wait_for_function("globalThis.goOn !== undefined", polling=50)
        self.worker().evaluate(_STEP_THE_CLOCK)
        return self

    @contextmanager
    def restarting(self):
        self.page.evaluate("globalThis.goOn = undefined")
        yield
        self.started()

    def worker(self):
        return [worker for worker in self.page.workers if "game.js" in worker.url][-1]

    def go_on(self):
        self.page.evaluate(_GO_ON)

    def type(self, name):
        self.page.keyboard.press(KEYBOARD[name])

    def middles(self):
        """Where each button is drawn."""
        boxes = {name: self.page.locator(f"[data-key={name}]").bounding_box() for name in NAMES}
        return {n: (b["x"] + b["width"] / 2, b["y"] + b["height"] / 2) for n, b in boxes.items()}

    def replay(self, recording, by_touch=False):
        """Press what the simulator's player pressed, and see what that player saw."""
        middles = self.middles() if by_touch else {}
        for count, name in enumerate([*recording.keys, None]):
            if count in recording.screens:
                assert self.shows(recording.screens[count]), (count, self.errors)
            if name:
                self.page.touchscreen.tap(*middles[name]) if by_touch else self.type(name)
                self.go_on()
        assert not self.errors
        self.settle()

    def settle(self):
        """Wait until the saves that have begun are over: a read queues behind them."""
        self.page.evaluate("import('./storage.js').then((s) => s.peek()).then(() => {}, () => {})")

    def shows(self, image):
        return base64.b64decode(self.page.evaluate(_PIXELS)) == image.convert("RGBA").tobytes()

    def click(self, label):
        self.page.get_by_role("button", name=label, exact=True).first.click()

    def download(self, label, role="button"):
        with self.page.expect_download() as download:
            self.page.get_by_role(role, name=label, exact=True).first.click()
        return Path(download.value.path()).read_bytes()

    def choose(self, path):
        with self.page.expect_file_chooser() as chooser:
            self.click("Choose a badge's file…")
        chooser.value.set_files(path)

    def says(self, text):
        """Wait until this text is to be seen."""
        self.page.get_by_text(text).filter(visible=True).first.wait_for()

    def own_file(self):
        self.click("Scores")
        data = self.download("Download this page's file")
        self.click("Close")
        return data
