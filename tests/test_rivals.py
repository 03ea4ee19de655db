"""The rivals' faces and words, the record against them, the cup, and the end of a game."""

from collections import Counter
from contextlib import closing

import pytest

from badge.keys import LEFT, RIGHT, SELECT, START, A, B
from badge.store.challenges import UNFINISHED, medal_for
from badge.store.load_state import open_store
from badge.store.log import Log
from badge.store.players import PLAYED, TROPHIES, Player, Roster
from badge.store.records import FILE_NAME
from badge.store.state import Store
from engine.game import CUP, Game
from engine.games import rules_for
from engine.saves.write import pack_result
from engine.seating import KIND_AT_LEVEL, NORMAL, PERSON, TOP_LEVEL
from engine.set_deals import deal_from
from tests.playing import GAME_NAMES, deal_at, finished_game
from tests.sitting import screen, signs, sit, sit_at, store_before, stored_in
from tools import SOURCE
from tools.players import bot_named
from tools.simulator.folder import FolderDrive
from tools.simulator.machine import Machine
from tools.simulator.pilot import follow, go_to, next_move, presses
from ui.page import wrap
from ui.rivals.portrait import MOODS, beside_portrait
from ui.texts import lines_of
from ui.words import bot_name

RIVALS = [bot_name(1, kind) for kind in KIND_AT_LEVEL[1:]]
AT_THE_TABLE = {"hello", "my pile", "your pile", "your wild", "my book", "your book"}
AT_THE_TABLE |= {"caught", "catch"}
AT_THE_END = {"win", "loss", "close win", "close loss"}


def lines(name):
    return [line.split(": ", 1) for line in lines_of("rivals", name)]


@pytest.mark.parametrize("name", RIVALS)
def test_each_rival_has_twenty_lines_that_fit_and_one_for_every_topic(name):
    assert len(lines(name)) > 20
    assert {topic for topic, _ in lines(name)} == AT_THE_TABLE | AT_THE_END | {"about"}
    for topic, line in lines(name):
        if topic == "about":
            assert len(wrap(line)) <= 3, line
        else:
            rows = wrap(f"{name}: {line}") if topic in AT_THE_TABLE else beside_portrait(line)
            assert len(rows) <= (2 if topic in AT_THE_TABLE else 3), line


def test_no_two_lines_and_no_two_portraits_are_alike():
    said = Counter(line for name in RIVALS for _, line in lines(name))
    art = (SOURCE / "ui/art/portraits.bin").read_bytes()
    pictures = {art[at : at + 520] for at in range(0, len(art), 520)}
    assert max(said.values()) == 1 and len(pictures) == len(RIVALS) * MOODS


class Listening(Machine):
    def rest(self, most_ms):
        if self.app and most_ms:
            self.heard.append(screen(self.app))
        super().rest(most_ms)

    app = None


@pytest.mark.parametrize(("speaks", "speed", "heard"), [(1, 1, True), (0, 1, False), (1, 3, False)])
def test_a_rival_remarks_on_a_big_pile_with_no_press_needed(tmp_path, speaks, speed, heard):
    def player(app):
        app.hardware.app, app.hardware.heard = app, []
        app.settings.rivals_speak, app.settings.speed = speaks, speed
        yield from presses("UP A")
        assert "A:discard" in screen(app)
        assert any("Otto: " in each for each in app.hardware.heard) == heard

    deal = deal_at(["9945J", "78"], "45678TJ9", melds=["KKK", "QQQ"])
    sit_at(tmp_path, deal, player, machine_type=Listening)


def play_to_the_end(app, bot):
    while not any(words in screen(app) for words in ("START:rematch", "A:your trophy")):
        yield from next_move(app, bot_named(app.game_in_use, bot))


@pytest.mark.parametrize("game", GAME_NAMES)
def test_the_cup_is_won_rival_by_rival_to_its_ending(tmp_path, monkeypatch, game):
    def player(app):
        app.menu_game = game
        yield from follow(app, "Cup, A")
        while Roster(app.store).players[1].at(game).progress[TROPHIES] < TOP_LEVEL:
            met.append(bot_name(1, app.match.game.seats[1]))
            assert app.match.game.marks == CUP and app.match.game.rules.game == game
            yield from play_to_the_end(app, "normal")
            if "A:your trophy" in screen(app):
                while not screen(app).startswith("The cup"):
                    yield A
                assert f"Trophy {len(set(met))} of 8" in screen(app)
            yield START
            while "A feat by" in screen(app):
                yield A
        assert "champion" in screen(app)
        yield A
        assert "Cup: won!" in screen(app)

    met = []
    monkeypatch.setattr("ui.table.seats.load_bot", lambda game, _: bot_named(game, "easy"))
    store_before(tmp_path, speed=3)
    size = (tmp_path / FILE_NAME).stat().st_size
    sit(tmp_path, player)
    assert list(dict.fromkeys(met)) == RIVALS and (tmp_path / FILE_NAME).stat().st_size == size


def test_a_match_asks_before_it_replaces_a_game_and_is_then_resumed(tmp_path):
    def player(app):
        assert "Cup: Dot next" in screen(app)
        yield from follow(app, "Cup, A")
        assert "A game is in progress" in screen(app)
        yield B
        assert app.store.game == saved
        yield from follow(app, "Cup, A, A, A, START, Leave")
        match = app.store.game
        yield from follow(app, "Cup, A")
        assert app.match.game.marks == CUP and match.endswith(app.match.game.journal)

    store_before(tmp_path, Game(rules_for("badge", 4), 5, bytes((PERSON, *[NORMAL] * 3))))
    saved = stored_in(tmp_path).game
    sit(tmp_path, player)


def test_the_first_lesson_leads_to_a_game_for_two_against_the_first_rival(tmp_path):
    def player(app):
        yield from follow(app, "Learn to play, A")
        while "A first game?" not in screen(app):
            turn = app.match and app.match.narrator.turn
            yield from (SELECT, A) if turn and "A:yes" not in screen(app) else (A,)
        yield A
        assert app.match.game.seats == bytes((PERSON, KIND_AT_LEVEL[1]))

    sit(tmp_path, player)


def test_a_games_end_offers_a_rematch_and_new_game_shows_the_record(tmp_path):
    def player(app):
        yield from follow(app, "New game")
        assert "No games yet" in screen(app)
        yield A
        yield from play_to_the_end(app, "expert")
        first = app.match.game
        assert all(str(total) in screen(app) for total in first.totals())
        assert "You win!" in screen(app) and "Rating 1000 ▶ 1032" in screen(app)
        yield START
        assert app.match.game is not first and app.match.game.seats == first.seats
        yield from follow(app, "START, Leave, New game")
        assert "You won 1 of 1" in screen(app)
        yield from go_to(app, "Opponents")
        yield RIGHT
        assert "No games yet" in screen(app)

    store_before(tmp_path, rules=rules_for("classic", 2))
    sit(tmp_path, player)


def test_games_that_an_earlier_release_logged_are_counted_in_the_record(tmp_path, monkeypatch):
    def player(app):
        yield from follow(app, "New game")
        assert f"You won {wins} of 3" in screen(app)

    games = [finished_game(seed) for seed in range(3)]
    wins = sum(game.winner() == 0 for game in games)
    with monkeypatch.context() as earlier, closing(FolderDrive(tmp_path)) as drive:
        earlier.setattr(Player, "pack", lambda _: b"")
        store = Store(drive)
        open_store(store, lambda: None)
        for game in games:
            Log(store).add(pack_result(game))
    for _ in range(2):
        sit(tmp_path, player)
    assert sum(Roster(stored_in(tmp_path)).players[1].progress[PLAYED : PLAYED + 8]) == 3


@pytest.mark.parametrize(
    ("lead", "experts", "medal"),
    [(5, 0, 0), (0, 0, 0), (-500, 0, 1), (-505, 0, 2), (0, 1505, 3), (0, UNFINISHED, 3)],
)
def test_a_medal_goes_by_the_distance_from_the_expert(lead, experts, medal):
    assert medal_for(lead, experts) == medal


def test_the_experts_hand_can_be_stepped_through(tmp_path):
    def player(app):
        yield from follow(app, "Extras, Challenge, A, A")
        while "less Otto's" not in screen(app):
            yield from next_move(app, bot_named("canasta", "expert"))
        compared, moves = screen(app), bytes(app.match.game.journal)
        assert "Gold medal" in compared
        yield SELECT
        seen = []
        for _ in range(6):
            seen.append(screen(app))
            yield RIGHT
        yield LEFT
        assert screen(app) == seen[-1] and any("Expert discards" in each for each in seen)
        yield B
        assert screen(app) == compared and app.match.game.journal == moves

    sit(tmp_path, player)


def test_the_header_and_the_sign_follow_the_hand_and_three_sides_mark_the_own_row(tmp_path):
    def player(app):
        assert screen(app).startswith("♥0+570") and {"YOU", "NEED 1 CANASTA"} <= set(signs(app))
        yield from ()

    sit_at(tmp_path, deal_at(["9945J", "78", "56"], melds=["KKKKKKK", "", ""]), player)


def test_the_cover_tells_what_was_played_since_the_last_turn(tmp_path):
    def player(app):
        yield from presses("A A A")
        assert "Pass the badge" in screen(app) and "Otto discards" not in screen(app)
        assert "Player 1 discards" in screen(app)

    sit_at(tmp_path, deal_at(["9945J", "78T"]), player, bytes(2))


def test_a_take_that_brings_a_red_three_asks_first_and_the_cards_seen_list_it(tmp_path):
    def player(app):
        yield from presses("DOWN")
        assert "Red 3s in the pile: 1" in screen(app)
        yield from presses("B UP A")
        assert "Take 1 red 3? Each -500" in screen(app)

    deal = deal_from("hand-and-foot-family/0,0/9945J+456,78+456/KKK,/4r9/45678TJQ")
    sit_at(tmp_path, deal, player)


@pytest.mark.parametrize("game", GAME_NAMES)
def test_the_cup_says_how_long_its_match_is(tmp_path, game):
    def player(app):
        app.menu_game = game
        yield from follow(app, "Cup")
        shelf = screen(app)
        yield A
        rules = app.match.game.rules
        is_one_deal = getattr(rules, "deals", 0) == 1
        assert ("One deal" if is_one_deal else f"First to {rules.target}") in shelf

    sit(tmp_path, player)


def test_a_look_at_another_games_scores_leaves_the_titles_cup_alone(tmp_path):
    def player(app):
        yield from follow(app, "Scores, RIGHT")
        assert "Hand and Foot" in screen(app)
        yield from follow(app, "B, Cup")
        assert "Canasta" in screen(app)

    with closing(FolderDrive(tmp_path)) as drive:
        store = Store(drive)
        open_store(store, lambda: None)
        Log(store).add(pack_result(finished_game(0)))
    sit(tmp_path, player)
