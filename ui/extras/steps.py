"""Whether a move does what a step of a lesson asks. Its melds may be laid in parts."""

from engine.cards import ACE, rank_name
from engine.moves import DISCARD, DRAW, MELD, TAKE, Move
from ui.words import short_card


def step_refusal(move: Move, wanted: Move) -> str | None:
    if move.action != wanted.action:
        return "Not that. " + _asked(wanted)
    if move.card != wanted.card:
        return f"Discard the {short_card(wanted.card)}, not the {short_card(move.card)}"
    for rank, naturals, twos, jokers in move.groups:
        _, *most = _group_in(wanted, rank)
        if not any(most):
            return f"Leave the {_plural(rank)} for now: ▼ puts a card back"
        if twos > most[1] or jokers > most[2]:
            return "Keep that wild for later: ▼ puts it back"
        if naturals > most[0]:
            return f"Only {most[0]} of the {_plural(rank)}: ▼ puts one back"
    return None


def left_after(move: Move, wanted: Move) -> Move | None:
    """Return what the step still asks for after this move, if anything."""
    rest = []
    for group in wanted.groups if wanted.action == MELD else ():
        laid = _group_in(move, group[0])
        if laid != group:
            rest.append((group[0], group[1] - laid[1], group[2] - laid[2], group[3] - laid[3]))
    return Move(MELD, rest) if rest else None


def _plural(rank: int) -> str:
    return "aces" if rank == ACE else rank_name(rank)


def _group_in(move: Move, rank: int) -> tuple[int, int, int, int]:
    return ([group for group in move.groups if group[0] == rank] or [(rank, 0, 0, 0)])[0]


def _asked(wanted: Move) -> str:
    if wanted.action == DRAW:
        return "Draw a card: B, then A"
    if wanted.action == TAKE:
        return "Take the pile: ▲, then A"
    if wanted.action == DISCARD:
        return f"Discard the {short_card(wanted.card)}, with no card picked out"
    if wanted.action != MELD:
        return "Press B"
    ranks = " and ".join(_plural(group[0]) for group in wanted.groups)
    return f"Meld on the {ranks} first, with ▲"
