"""Lessons, puzzles, challenges and feats. None of them costs the game in progress."""

import re
from itertools import count

import pytest

from badge.keys import RIGHT, SELECT, UP, A, B
from badge.store.challenges import UNFINISHED, Tries
from badge.store.players import Roster
from engine.bots.grades import FINE, grade_of
from engine.cards import LETTERS
from engine.game import HINTED, Game
from engine.games import load_coach
from engine.games.canasta.rules import Rules
from engine.loader import load
from engine.notation import format_counts, parse_move
from engine.saves.write import pack_game
from engine.set_deals import deal_from
from tests.playing import GAME_NAMES, deal_at
from tests.sitting import screen, sit, sit_at, store_before, stored_in
from tools.players import bot_named
from tools.puzzles import __main__ as command
from tools.puzzles.solving import legal_melds, set_up, solve
from tools.simulator.pilot import follow, next_move, presses
from ui.extras.feats import feat_texts
from ui.games.canasta.puzzles import PUZZLES
from ui.page import ROWS, wrap
from ui.texts import lines_of, section

SAVED = Game(Rules(), 9, bytes((0, 2, 2, 2)), [500, 300])
TO_EXTRAS = "UP UP A"
LESSONS = [
    (game, number)
    for game in GAME_NAMES
    for number, _ in enumerate(lines_of("lessons", "names", game), 1)
]


@pytest.fixture
def play(tmp_path):
    def play(player):
        store_before(tmp_path, SAVED)
        sit(tmp_path, player)
        store = stored_in(tmp_path)
        assert (store.game, store.games) == (pack_game(SAVED), 0)
        return store

    return play


def as_told(turn, instruction):
    """Yield the presses that a lesson's instruction asks for, word for word."""
    cards = {"aces": "A", "ace": "A", "kings": "K", "queens": "Q", "3": "b", "10": "T"}
    steps = re.findall(
        r"(▲ twice|▲|Move to|◀▶ to)(?: on)?(?: the| an| a)? (?!to )(\w+)|(▲|\bA\b|\bB\b)",
        instruction.replace("A twice", "A, A"),
    )
    for verb, name, key in steps:
        if name:
            card = LETTERS.index(cards.get(name, name[0]))
            while turn.cursor != card:
                yield RIGHT
        yield from [UP] * (verb.count("▲") + ("twice" in verb))
        yield from [{"▲": UP, "A": A, "B": B}[key]] if key else []


@pytest.mark.parametrize("lesson", range(len(LESSONS)))
def test_each_lesson_can_be_played_by_doing_what_its_words_say_and_is_then_ticked(play, lesson):
    def player(app):
        yield from follow(app, "Extras, Lessons" + ", DOWN" * lesson + ", A")
        while app.match:
            pages.append(screen(app))
            turn = app.match.narrator.turn
            if turn:
                yield from as_told(turn, app.match.tutor.instruction)
                if app.match and "A:yes" in screen(app):
                    yield A
                assert not app.match or app.match.narrator.turn is not turn, screen(app)
            else:
                yield A
        if LESSONS[lesson][1] == 1:
            assert "A first game?" in screen(app)
            yield B
        assert [line.endswith("★") for line in screen(app).splitlines()].count(True) == 1

    pages = []
    play(player)
    assert pages[-1].startswith("That is") and not any("A:more" in page for page in pages)
    for page in (page for page in pages if "Total" in page):
        hand, before, total = (
            map(int, line.split()[1:])
            for line in page.splitlines()[1:]
            if line.startswith(("Hand", "Before", "Total"))
        )
        assert [sum(pair) for pair in zip(hand, before, strict=True)] == list(total)


@pytest.mark.parametrize(("game", "number"), LESSONS)
def test_the_coach_faults_no_move_that_a_lesson_asks_for(game, number):
    deal = deal_from(section("lessons", str(number), game)[0])
    for step in count(1):
        wanted = section("lessons", f"{number}.{step}", game)[0].split(" | ")[0]
        if wanted == "end":
            break
        if not deal.table.turn:
            assert grade_of(load_coach(game).price(deal.view(), parse_move(wanted))[0]) == FINE, (
                step
            )
        deal.play(parse_move(wanted))
    assert step > 3


@pytest.mark.parametrize(("game", "number"), LESSONS)
def test_every_lesson_is_a_position_that_could_happen(game, number):
    positions = load(f"engine.games.{game}.position")
    deal = deal_from(section("lessons", str(number), game)[0])
    assert positions.read_position(deal.table.rules, positions.as_data(deal)).hands == deal.hands


def to_the_step(app, words):
    yield from follow(app, "Learn to play, A")
    while words not in screen(app):
        turn = app.match.narrator.turn
        yield from (SELECT, A) if turn and "A:yes" not in screen(app) else (A,)


@pytest.mark.parametrize("melds", [["5:5555", "8:88*"], ["8:88*", "5:5555"], ["5:5555 8:88*"]])
def test_a_step_accepts_every_move_that_does_what_it_says(tmp_path, melds):
    def player(app):
        yield from to_the_step(app, "▲ on 5s")
        for meld in melds:
            yield from next_move(app, lambda _, meld=meld: parse_move("meld " + meld))
        assert "A discards your last card" in screen(app)

    sit(tmp_path, player)


@pytest.mark.parametrize(
    ("move", "refusal"),
    [
        ("meld A:AAA2", "Keep that wild for later:"),
        ("meld 5:5555 A:AAA", "Leave the 5s for now"),
        ("discard 4", "Not that. Meld on the aces"),
    ],
)
def test_a_step_tells_what_is_wrong_with_any_other(tmp_path, move, refusal):
    def player(app):
        yield from to_the_step(app, "▲ on the aces")
        yield from next_move(app, lambda _: parse_move(move))
        assert refusal in screen(app)

    sit(tmp_path, player)


def puzzle(number):
    task, position = section("puzzles", str(number), "canasta")[:2]
    return *task.split(" ", 2), position


def test_every_puzzles_answer_is_proven_and_a_wrong_one_is_caught():
    text = command.PATH.read_text("utf-8")
    assert text.count("# ") == PUZZLES >= 60 and command.errors_in(text) == []
    goal, best, answer, position = puzzle(1)
    assert command.errors_in(f"# 1\n{goal} {int(best) + 1} {answer}\n{position}\n")


def test_the_solver_finds_every_opening():
    view = set_up("open", "badge/0,0/KKK2459,78/,/6/A67").view()
    assert len(list(legal_melds(view))) == 1
    solution = solve("open", "badge/0,0/AAAKKK*59,78/,/6/467")
    assert (solution.best, solution.best_ways) == (3, 3)


def test_no_answer_rests_on_a_hidden_card():
    for number in range(1, 13):
        goal, best, _, position = puzzle(number)
        preset, totals, hands, *rest = position.split("/")
        hands = hands.split(",")[0] + ",4"
        assert solve(goal, "/".join((preset, totals, hands, *rest))).best == int(best)


def test_every_puzzle_can_be_solved_by_the_buttons_and_that_is_a_feat(play):
    def player(app):
        yield from presses(f"{TO_EXTRAS} DOWN A")
        for number in range(1, PUZZLES + 1):
            assert f"Puzzle {number} " in screen(app)
            yield A
            yield from next_move(app, lambda _, number=number: parse_move(puzzle(number)[2]))
            while app.match:
                pages.append(screen(app))
                yield A

    pages = []
    record = Roster(play(player)).players[1]
    assert len(record.puzzles) == PUZZLES and any("Puzzler" in page for page in pages)


@pytest.mark.parametrize("way", ["peeking", "worse"])
def test_a_puzzle_is_not_solved_by_peeking_or_by_a_worse_move(play, way):
    def player(app):
        yield from presses(f"{TO_EXTRAS} DOWN A A")
        if way == "peeking":
            yield from (SELECT, A)
        else:
            yield from next_move(app, lambda view: max(legal_melds(view), key=lambda m: m.size()))
        assert ("without SELECT" if way == "peeking" else "The best is") in screen(app).replace(
            "\n", " "
        )

    assert not Roster(play(player)).players[1].puzzles


def to_the_comparison(app, bot):
    while "less Otto's" not in screen(app):
        yield from next_move(app, bot_named("canasta", bot))


def test_a_challenge_is_the_same_deal_everywhere_and_the_first_try_counts(play):
    def player(app):
        yield from presses(f"{TO_EXTRAS} A A A")
        assert format_counts(app.match.game.deal.hands[0]) == "44566668TTQKA2*"
        yield SELECT
        assert "No hints" in screen(app)
        yield from to_the_comparison(app, "easy")
        leads.extend(map(int, re.findall(r"[+-]\d+", screen(app))))
        assert "First difference, turn" in screen(app)
        while app.match:
            yield A
        yield from presses("LEFT A")
        yield from to_the_comparison(app, "expert")
        assert "You are level" in screen(app) and "just as it did" in screen(app)

    leads = []
    assert Tries(play(player), 1, "canasta").leads(1) == tuple(leads) and leads[0] < leads[1]


def test_leaving_a_challenge_uses_up_the_first_try(play):
    def player(app):
        yield from presses(f"{TO_EXTRAS} A A UP A START UP A LEFT")
        assert "Deal 11" in screen(app) and "unfinished" in screen(app)

    assert Tries(play(player), 1, "canasta").leads(11)[0] == UNFINISHED


@pytest.mark.parametrize("marks", [0, HINTED])
def test_going_out_concealed_is_a_feat_unless_it_was_hinted(tmp_path, marks):
    def player(app):
        app.match.game.marks = marks
        yield from presses("A UP A A A A")
        assert ("Out of nowhere" in screen(app)) != bool(marks)

    deal = deal_at(["4444445", "788"], preset="classic", stock="44" + "567" * 3)
    deal.table.rules.canastas = 1
    sit_at(tmp_path, deal, player)
    won = Roster(stored_in(tmp_path)).players[1].feats
    names = [name for bit, (name, _) in enumerate(feat_texts("canasta")) if won >> bit & 1]
    assert names == ([] if marks else ["Out of nowhere", "Shut out"])


def test_there_are_a_dozen_feats_and_each_fits_its_page():
    texts = feat_texts("canasta")
    assert len(texts) == 12 and all(len(wrap(what)) + 3 <= ROWS for _, what in texts)
