"""The player's feats, won and still to win."""

from badge.store.players import Roster
from ui.feats import feat_texts
from ui.page import STRESS, wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App


def run(app: "App") -> str:
    won = Roster(app.store).players[app.settings.sitters[0]].at(app.browsed).feats
    texts, lines, count = feat_texts(app.browsed), [], 0
    for bit, (name, what) in enumerate(texts):
        count += won >> bit & 1
        lines += [f"{STRESS}★ {name}" if won >> bit & 1 else "- " + name] + wrap(what) + [""]
    app.page.scroll(f"Feats: {count} of {len(texts)}", lines[:-1], "A:back")
    return "extras"
