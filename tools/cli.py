"""The `canasta` command. Each subcommand's module has `add_arguments` and `run`."""

import argparse
import io
import os
import signal
import sys
from importlib import import_module

from badge.version import VERSION
from tools import CommandError

COMMANDS = {
    "play": ("tools.simulator.command", "play the game on this computer"),
    "build": ("tools.bundler.build", "write the files that go on the badge's drive"),
    "flash": ("tools.flash.command", "install the game on a connected badge"),
    "web": ("tools.web.command", "write a web page that plays the game"),
    "scores": ("tools.scores.command", "read the score log from a badge or a file"),
    "backup": ("tools.backups.backup", "copy a badge's scores, game and settings to this computer"),
    "restore": ("tools.backups.restore", "put a backup on a badge or in the simulator"),
    "engine": ("tools.protocol", "answer JSON requests about positions, one a line"),
    "arena": ("tools.arena.command", "play bots against each other"),
    "traceback": ("tools.bundler.traceback", "make a traceback from a badge readable"),
    "bench": ("tools.bench.command", "measure heap and time"),
}
_INTERRUPTED = 130


def main(argv: list[str] | None = None) -> int:
    """Run the subcommand that the arguments name. Returns the exit status."""
    argv = sys.argv[1:] if argv is None else argv
    if isinstance(sys.stdout, io.TextIOWrapper):  # a path may have letters that the console lacks
        sys.stdout.reconfigure(errors="backslashreplace")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # lets temporary files be removed
    parser = argparse.ArgumentParser(prog="canasta", description="Canasta for the PyBadge.")
    parser.add_argument("--version", action="version", version=f"canasta {VERSION}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, (module_name, summary) in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if argv[:1] == [name]:  # import only this one: some libraries are slow to load
            module = import_module(module_name)
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    arguments = parser.parse_args(argv)
    try:
        arguments.run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader closed the pipe, as `head` does. Stop Python's last flush from failing too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (CommandError, OSError) as error:
        print(f"canasta {arguments.command}: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    return 0
