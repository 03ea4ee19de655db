"""The principles, their pages and drills, the puzzles of judgement, and the advice in Scores."""

import pytest

from badge.keys import DOWN, RIGHT, SELECT, A, B
from badge.store.players import DRILLS, JUDGED, LESSONS, SLIPS, Roster
from engine.games import load_principles, rules_for
from engine.moves import DRAW, TAKE, Move
from engine.notation import parse_move
from engine.set_deals import deal_from
from tests.playing import GAME_NAMES
from tests.sitting import screen, sit, store_before, stored_in
from tools.arena.worth import share_won
from tools.puzzles.playouts import leads, sure_gain
from tools.simulator.pilot import enter, follow, next_move
from tools.student import student
from ui.coach.judgement import PUZZLES
from ui.coach.principles import DRILLS_EACH
from ui.page import ROWS, wrap
from ui.table.seats import MOST_PRINCIPLES
from ui.texts import game_name, lines_of, section

every_game = pytest.mark.parametrize("game", GAME_NAMES)


def question(game, name):
    _, *moves, position = section("questions", name, game)[:4]
    deal, (right, wrong) = deal_from(position), map(parse_move, moves)
    if right.action not in (DRAW, TAKE):
        deal.play(Move(DRAW))
    return deal, right, wrong


@every_game
def test_each_principle_has_a_page_that_fits_and_a_place_in_the_record(game):
    names = lines_of("principles", "names", game)
    assert names == [saying.split(":")[0] for saying in load_principles(game).PRINCIPLES]
    assert 5 <= len(names) <= MOST_PRINCIPLES and len(names) * DRILLS_EACH <= 8 * (SLIPS - DRILLS)
    assert PUZZLES <= 8 * (DRILLS - JUDGED) and JUDGED > LESSONS
    for name in names:
        assert 2 < len(wrap("\n".join(section("principles", name, game)).strip())) < ROWS, name


@pytest.mark.parametrize(
    ("preset", "games", "least"), [("badge", 40, 80), ("hand-and-foot", 30, 60), ("modern", 30, 60)]
)
def test_the_student_beats_normal(preset, games, least):
    rules = rules_for(preset, 2)
    assert share_won(rules, student(rules.game), games) >= least


@every_game
def test_in_each_drill_only_the_wrong_move_breaks_its_principle(game):
    principles = load_principles(game)
    for number in range(len(principles.PRINCIPLES)):
        for drill in range(DRILLS_EACH):
            deal, *moves = question(game, f"{number + 1}.{drill + 1}")
            assert [principles.broken(deal.view(), move) for move in moves] == [[], [number]]


@every_game
def test_the_puzzles_answers_win_in_play_outs_that_did_not_choose_them(game):
    for number in range(1, PUZZLES + 1, 5):
        deal, *moves = question(game, str(number))
        right, wrong = leads(deal, moves, 24, seed=7)
        assert sum(right) > sum(wrong) and sure_gain(wrong, right) < 0, number


def answer_with(app, game, name, place):
    """Enter a question's right move or its wrong one, and return what the verdict says."""
    turn = seats[-1].narrator.turn
    yield from enter(turn, question(game, name)[place])
    while seats[-1].narrator.turn:
        yield A
    verdict = screen(app)
    yield from (A, A)
    return verdict


seats = []


@pytest.fixture(autouse=True)
def watch_the_seat(monkeypatch):
    from ui.table.exercise import Exercise

    choose = Exercise.choose
    monkeypatch.setattr(
        Exercise, "choose", lambda seat, *more: seats.append(seat) or choose(seat, *more)
    )


@every_game
def test_every_puzzle_and_drill_takes_a_real_choice_and_is_ticked(tmp_path, game):
    def both_ways(app, name):
        for place, words in ((2, "No. Better"), (1, "★ Right")):
            yield A
            assert words in (yield from answer_with(app, game, name, place)), name

    def player(app):
        yield from follow(app, f"Extras, Judgement, {game_name(game)}")
        for number in range(1, PUZZLES + 1):
            yield from both_ways(app, str(number))
        assert f"{PUZZLES} of {PUZZLES}" in screen(app)
        yield from follow(app, "B, Principles, A")
        for number, _ in enumerate(load_principles(game).PRINCIPLES, 1):
            for drill in range(1, DRILLS_EACH + 1):
                yield from both_ways(app, f"{number}.{drill}")
            assert "Drills: ★ ★ ★" in screen(app)
            yield RIGHT

    sit(tmp_path, player)
    assert PUZZLES >= 20 and Roster(stored_in(tmp_path)).players[1].at(game).progress[JUDGED] == 255


def test_a_puzzle_is_not_ticked_after_a_peek(tmp_path):
    def player(app):
        yield from follow(app, "Extras, Judgement, A, A")
        yield SELECT
        while "Judgement" not in screen(app):
            yield A
        assert "0 of" in screen(app)

    sit(tmp_path, player)


def test_scores_names_the_principle_broken_most_and_leads_to_its_page(tmp_path):
    def player(app):
        yield from follow(app, "New game, Deal")
        while "SELECT:review" not in screen(app):
            yield from next_move(app, student("canasta", None, 7))
        yield from (A,)
        while not app.match.narrator.turn:
            yield A
        yield from follow(app, "START, Leave, Scores")
        yield DOWN
        assert "Threes first" in screen(app)
        yield A
        assert screen(app).startswith("Threes first") and "A:drill" in screen(app)
        yield B

    store_before(tmp_path, rules=rules_for("classic", 2))
    sit(tmp_path, player)
    slips = Roster(stored_in(tmp_path)).players[1].progress[SLIPS:]
    assert slips[7] == max(slips) > 0
