"""Reads a stored file for the page's Scores dialog, with the code of `canasta scores`."""

import io
import json
from contextlib import redirect_stderr
from typing import Any

from badge.store import troubles
from badge.store.records import FILE_BYTES
from tools import CommandError, stored
from tools.scores.cells import HEADINGS, NO_GAMES, cells, key_to_marks, summary
from tools.scores.formats import as_csv, as_json
from tools.scores.lines import games_in_file

_EXPORTS = (
    ("CSV", "canasta-games.csv", as_csv, False),
    ("CSV of each hand", "canasta-hands.csv", as_csv, True),
    ("JSON", "canasta-games.json", as_json, False),
)


def report(name: str, file: Any) -> str:
    """Read JavaScript's bytes, and return as JSON the `Reading` that `scores.js` describes."""
    data = file.to_bytes()
    try:
        with redirect_stderr(io.StringIO()) as warnings:
            games = games_in_file(data, name)
    except CommandError as error:
        return json.dumps({"refusal": str(error) if name in str(error) else f"{name}: {error}"})
    is_whole = (
        len(data) == FILE_BYTES
        and stored.opened(data).trouble != troubles.REBUILT
        and not stored.is_badly_damaged(data)
    )
    if not is_whole:
        warnings.write(f"{name} is damaged, so the page will not carry on from it.")
    reading = {
        "warnings": warnings.getvalue().strip(),
        "is_whole": is_whole,
        "summary": summary(games) if games else NO_GAMES,
        "table": [HEADINGS, *map(cells, reversed(games))] if games else [],
        "key": " ".join(key_to_marks(games)),
        "exports": [
            {"label": label, "name": file_name, "text": write(games, by_hand)}
            for label, file_name, write, by_hand in _EXPORTS
        ],
    }
    return json.dumps(reading)
