"""The arguments of `canasta web`, and a server for trying the site on this computer."""

import argparse
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from tools import CommandError
from tools.arguments import whole_number
from tools.web.site import earlier_files, site_files, write_site

_LOOPBACK = "127.0.0.1"
_PORT = 8000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--out", type=Path, default=Path("build/web"), metavar="DIR", help="default: build/web")
    add("--serve", action="store_true", help="then serve it, to this computer only")
    add("--port", type=whole_number(0, 65535), default=_PORT, help=f"default: {_PORT}")


def run(arguments: argparse.Namespace) -> None:
    folder = arguments.out.resolve()
    earlier_files(folder)  # a wrong folder is refused before the slow part
    files = site_files()
    write_site(files, folder)
    print(f"Wrote the site ({sum(map(len, files.values())) / 2**20:.1f} MB) to {folder}.")
    if arguments.serve:
        _serve(folder, arguments.port)
    else:
        print("Copy it to any web server, or try it here with --serve.")


def _serve(folder: Path, port: int) -> None:
    try:
        server = ThreadingHTTPServer((_LOOPBACK, port), partial(_Quiet, directory=folder))
    except OSError as error:
        raise CommandError(
            f"cannot serve on port {port} ({error.strerror}): name another with --port"
        ) from None
    with server, suppress(KeyboardInterrupt):
        print(f"Play at http://{_LOOPBACK}:{server.server_port}/ (Ctrl-C stops it)", flush=True)
        server.serve_forever()


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass
