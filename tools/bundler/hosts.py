"""Says which module holds each module's code, in a bundle of bytecode and in one of source."""

from tools.bundler import layout
from tools.bundler.modules import module_of


class Hosts:
    """The joined modules of one kind of bundle, from a table such as `layout.JOINED`."""

    def __init__(self, is_source: bool) -> None:
        self.table_name = "JOINED_AS_SOURCE" if is_source else "JOINED"
        table = layout.JOINED_AS_SOURCE if is_source else layout.JOINED
        self.by_path = {  # of each part, the host included
            f"{host.rpartition('/')[0]}/{part}.py": host + ".py"
            for host, parts in table.items()
            for part in (*parts.split(), host.rpartition("/")[2])
        }
        self.by_name = {module_of(part): module_of(host) for part, host in self.by_path.items()}

    def of(self, name: str) -> str:
        """Return the module that holds this one's code."""
        return self.by_name.get(name, name)

    def absorb(self, name: str) -> bool:
        """Return whether this module's code is in another module."""
        return self.of(name) != name

    def are_siblings(self, one: str, other: str) -> bool:
        """Return whether these are two modules that are joined."""
        return one != other and self.of(one) == self.of(other)
