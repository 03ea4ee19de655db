"""The installed `canasta` command.

The badge imports `engine`, `ui` and `badge` by those bare names. A wheel keeps them in this
package's `source` folder, so they exist only inside the command's own process.
"""

import sys
from pathlib import Path


def main() -> int:
    """Put the installed source on the import path and run the command. Returns its exit status."""
    package = Path(__file__).parent
    source = package / "source"
    if source.is_dir():  # an editable install has the checkout on the path already
        # Ahead of other installed packages, but behind the standard library's `code`.
        site = str(package.parent)
        index = sys.path.index(site) if site in sys.path else len(sys.path)
        sys.path[index:index] = [str(source), str(source / "lib")]
    from tools.cli import main as run

    return run()
