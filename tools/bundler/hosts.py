"""Says which module holds each module's code, in a bundle of bytecode and in one of source."""

import string
from collections.abc import Iterable
from pathlib import Path

from tools.bundler import layout
from tools.bundler.modules import module_of

SHORT_PACKAGE = "ui"  # where moved modules go


def word_rows(file: str) -> list[list[str]]:
    """Return the words of each line of one of the bundler's text files, without its comments."""
    lines = Path(__file__).with_name(file).read_text("utf-8").splitlines()
    return [line.split() for line in lines if line and not line.startswith("#")]


BORROWED = [name for row in word_rows("borrowed.txt") for name in row]


class Hosts:
    """The joined and the moved modules of one kind of bundle, from the tables in `layout`.

    `paths` are those of the program's modules. Only a bundle of bytecode moves any.
    """

    def __init__(self, is_source: bool, paths: Iterable[str] = ()) -> None:
        self.table_name = "JOINED_AS_SOURCE" if is_source else "JOINED or MOVED"
        table = layout.JOINED_AS_SOURCE if is_source else layout.JOINED
        self.joined = {  # the host of each part, the host included
            f"{host.rpartition('/')[0]}/{part}.py": host + ".py"
            for host, parts in table.items()
            for part in (*parts.split(), host.rpartition("/")[2])
        }
        self.moved = {} if is_source else self._short_paths(sorted(paths))
        self.by_path = self.moved | {
            part: self.moved.get(host, host) for part, host in self.joined.items()
        }
        self.by_name = {module_of(part): module_of(host) for part, host in self.by_path.items()}

    def _short_paths(self, paths: list[str]) -> dict[str, str]:
        """Return a new path for each module to move. The stems are names that cost no heap."""
        used = {part for path in paths for part in module_of(path).lower().split(".")[1:2]}
        stems = [*string.ascii_lowercase, *filter(str.islower, BORROWED)]
        short = (f"{SHORT_PACKAGE}/{stem}.py" for stem in stems if stem not in used)
        wanted = [
            path
            for path in paths
            if path.startswith(layout.MOVED)
            and self.joined.get(path, path) == path
            and not path.endswith("/__init__.py")
        ]
        return dict(zip(wanted, short, strict=False))

    def of(self, name: str) -> str:
        """Return the module that holds this one's code."""
        return self.by_name.get(name, name)

    def absorb(self, name: str) -> bool:
        """Return whether this module's code is in a module of another name."""
        return self.of(name) != name

    def are_siblings(self, one: str, other: str) -> bool:
        """Return whether these are two modules that are joined."""
        return one != other and self.of(one) == self.of(other)
