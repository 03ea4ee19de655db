"""Real desktop commands, run against the badge's ports and drive."""

import contextlib
import os
import shlex
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from tools.emulator.chip.clock import MILLISECOND, SECOND
from tools.emulator.computer.host import PORT_BY_LABEL, Host
from tools.emulator.computer.mirror import Mirror
from tools.emulator.computer.terminal import Terminal
from tools.emulator.tasks import Disconnected, Task, Tasks

DRIVE = "{drive}"
POLL_TIME = 2 * MILLISECOND
# Root could write to a read-only folder, so its commands go without that privilege.
AS_OWNER = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]


class Commands:
    def __init__(
        self, host: Host, mirror: Mirror, tasks: Tasks, scratch: Path, log: Callable[[str], None]
    ) -> None:
        self._host = host
        self._mirror = mirror
        self._tasks = tasks
        self._scratch = scratch
        self._log = log
        self._running: list[subprocess.Popen[bytes]] = []
        self._terminals: dict[str, Terminal] = {}
        self._bridging = False

    def start(self, text: str) -> Callable[[], bool]:
        """Return a test of whether the command has ended and its changes are on the drive."""
        uses_drive = DRIVE in text
        text = text.replace(DRIVE, shlex.quote(str(self._mirror.folder)))
        for name in PORT_BY_LABEL.values():
            text = text.replace(f"{{{name}}}", shlex.quote(str(self._scratch / name)))
        self._match_terminals()
        handle, output = tempfile.mkstemp(dir=self._scratch)
        process = subprocess.Popen(
            [*(AS_OWNER if os.geteuid() == 0 else []), "sh", "-c", text],
            stdin=subprocess.DEVNULL,
            stdout=handle,
            stderr=handle,
            start_new_session=True,
        )
        os.close(handle)
        self._running.append(process)
        self._tasks.start(self._attend(process, Path(output), uses_drive))
        if uses_drive:
            self._tasks.start(self._follow_drive(process))
        if not self._bridging:
            self._bridging = True
            self._tasks.start(self._bridge())
        return lambda: process not in self._running and (bool(self._running) or self.are_done())

    def are_done(self) -> bool:
        return not self._bridging

    def stop(self) -> None:
        for process in self._running:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
                process.wait()
                self._log("host: stopped by the end of the run")

    def _attend(self, process: subprocess.Popen[bytes], path: Path, uses_drive: bool) -> Task[None]:
        status, partial = None, b""
        with path.open("rb") as output:
            while status is None:
                yield POLL_TIME
                status = process.poll()
                *lines, partial = (partial + output.read()).split(b"\n")
                for line in [*lines, partial] if partial and status is not None else lines:
                    self._log("host> " + line.decode(errors="replace").rstrip())
        self._log(f"host: exit status {status}")
        if uses_drive:
            yield from self._mirror.write_back()
        self._running.remove(process)

    def _follow_drive(self, process: subprocess.Popen[bytes]) -> Task[None]:
        while True:
            yield lambda: process.returncode is not None or self._mirror.is_stale()
            if process.returncode is not None:
                return
            yield from self._mirror.refresh()

    def _bridge(self) -> Task[None]:
        """Serve the terminals, and keep virtual time from running ahead of the commands'."""
        due = time.monotonic()
        while self._running or any(each.is_in_use() for each in self._terminals.values()):
            yield POLL_TIME
            if any(process.returncode is None for process in self._running):
                due = max(due + POLL_TIME / SECOND, time.monotonic() - 10 * POLL_TIME / SECOND)
                time.sleep(max(0, due - time.monotonic()))
            self._match_terminals()
            for terminal in list(self._terminals.values()):
                with contextlib.suppress(Disconnected):
                    yield from terminal.pump()
        self._bridging = False

    def _match_terminals(self) -> None:
        for name in list(self._terminals):
            if self._terminals[name].port is not self._host.ports.get(name):
                self._terminals.pop(name).remove()
        for name in self._host.ports.keys() - self._terminals.keys():
            self._terminals[name] = Terminal(self._host.ports[name], self._scratch / name)
