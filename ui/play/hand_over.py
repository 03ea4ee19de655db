"""The end of a hand: what it earned is stored, and then its table, score and feats are shown."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.table.narrator import Narrator


def run(narrator: "Narrator", deal: int = 0) -> None:
    """Everything is stored before the first wait for a press. `deal` is a challenge's number."""
    shell, game = narrator.shell, narrator.game
    is_over = not deal and game.winner() is not None
    with shell.slot:
        from ui.play import result

        feats, rating = result.run(shell, game, is_over, deal)
    narrator.save()
    with shell.slot:
        from ui.play import last_table

        last_table.run(narrator)
    if deal:
        with shell.slot:
            from ui.extras import experts_play

            experts_play.run(shell, game, deal)
    while _asks_for_a_review(narrator):
        _review(narrator)
    with shell.slot:
        if is_over:
            from ui.play import game_over

            game_over.run(shell, game, rating)
        for player, won in feats:
            from ui.extras.feats import announce

            announce(shell, player, won)


def _asks_for_a_review(narrator: "Narrator") -> bool:
    with narrator.shell.slot:
        from ui.play import score_sheet

        return score_sheet.run(narrator.shell, narrator.game)


def _review(narrator: "Narrator") -> None:
    shell, people = narrator.shell, narrator.people
    whose = shell.page.choose("Review", list(map(narrator.name, people))) if people[1:] else 0
    if whose is not None:
        with shell.slot:
            from ui.coach import mistakes

            found = mistakes.run(shell, narrator.game, people[whose])
        with shell.slot:
            from ui.coach import review

            review.run(narrator, people[whose], found)
