"""The end of a hand: what it earned is stored, and then its table, score and feats are shown."""

from engine.game import CUP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.table.narrator import Narrator
    from ui.table.seats import PersonSeat


def run(person: "PersonSeat", deal: int = 0) -> None:
    """Everything is stored before the first wait for a press. `deal` is a challenge's number."""
    narrator = person.narrator
    shell, game = narrator.shell, narrator.game
    is_over = not deal and game.winner() is not None
    with shell.slot:
        from ui.play import result

        feats, rating = result.run(shell, game, is_over, deal, person.slips)
    shell.controls.attend()
    narrator.save()
    shell.controls.attend()
    with shell.slot:
        from ui.play import last_table

        last_table.run(narrator)
    if deal:
        with shell.slot:
            from ui.extras import experts_play

            experts_play.run(shell, game, deal)
    while _asks_for_a_review(narrator):
        _review(person)
    person.prices = bytearray()
    if is_over:
        with shell.slot:
            from ui.play import game_over

            feats = game_over.run(shell, game, rating, feats)
    with shell.slot:
        for player, won in feats:
            from ui.extras.feats import announce

            announce(shell, player, won)
    if is_over and game.marks & CUP and game.winner() == 0:
        with shell.slot:
            from ui.rivals import cup

            cup.award(shell, game.seats[1])


def _asks_for_a_review(narrator: "Narrator") -> bool:
    with narrator.shell.slot:
        from ui.play import score_sheet

        return score_sheet.run(narrator.shell, narrator.game)


def _review(person: "PersonSeat") -> None:
    narrator = person.narrator
    shell, people = narrator.shell, narrator.people
    whose = shell.page.choose("Review", list(map(narrator.name, people))) if people[1:] else 0
    is_searching = True
    while whose is not None and is_searching:
        with shell.slot:
            from ui.coach import mistakes

            found = mistakes.run(person, people[whose])
        with shell.slot:
            from ui.coach import review

            is_searching = review.run(narrator, people[whose], found)
