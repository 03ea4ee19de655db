"""The names that a --source bundle's modules will make the badge keep. See lib/badge/start.py."""

import ast
import io
import keyword
import re
import tokenize
from collections.abc import Iterator, Mapping

from tools.bundler.merging import module_of
from tools.bundler.strings import LONGEST_KEPT_STRING

NAMES_FILE = "lib/badge/names.txt"
# Their names would take room from every game, and are learnt only if they are needed.
_SELDOM_LOADED = re.compile(
    "adafruit_|boards/|create_file|recover|checkup|format1|option_checks|set_deals|notation|link|export"
    "|challenge|comparison|parting|puzzle|lesson|tutor|steps|extras|naming|feat_list|caption|games/(?!canasta|__init__)|bots/opening|badges|bots/listing|^engine/bots/features"
    "|screens/(players|seats|log|scores|reader|house_rules|preferences|notice|cover|warning)"
)


def names_in(files: Mapping[str, bytes]) -> bytes:
    modules = (name for name in files if name.endswith(".py"))
    used = (name for name in modules if not _SELDOM_LOADED.search(name))
    names = {name for path in used for name in _names_of(path, files[path])}
    return "".join(f"{name}\n" for name in sorted(names) if name.isprintable()).encode()


def _names_of(path: str, source: bytes) -> Iterator[str]:
    yield "/" + path if path.startswith("lib/") else path
    yield module_of(path)
    for token in tokenize.tokenize(io.BytesIO(source).readline):
        if token.type == tokenize.NAME and not keyword.iskeyword(token.string):
            yield token.string
    for node in ast.walk(ast.parse(source)):
        text = node.value if isinstance(node, ast.Constant) else None
        if isinstance(text, str) and 0 < len(text.encode()) <= LONGEST_KEPT_STRING:
            yield text
