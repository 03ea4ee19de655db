"""A table that lets nobody slip, and hides nothing that a real one shows."""

import pytest

from badge.keys import DOWN, A, B
from engine.cards import LETTERS
from engine.game import Game
from engine.games.canasta.rules import Rules
from engine.moves import DRAWING
from engine.seating import NORMAL, PERSON
from engine.set_deals import deal_from
from tests.playing import deal_at, snapshot
from tests.sitting import screen, sit, sit_at, store_before, text_on
from tools.players import bot_named
from tools.simulator.machine import Machine
from tools.simulator.pilot import next_move, presses

TWO_CANASTAS = "KKKKKKK QQQQQQQ"


@pytest.mark.parametrize(
    ("meld", "questions", "asked"),
    [("444", 1, "It fits our meld"), ("444444", 1, "Makes a canasta!"), ("444", 0, None)],
)
def test_a_card_that_fits_our_meld_is_not_thrown_unasked(tmp_path, meld, questions, asked):
    deal = deal_at(["9J5", "78"], stock="4" + "5678" * 3, melds=[meld, ""])

    def player(app):
        app.settings.questions = questions
        yield from presses("A A")
        assert sum(deal.table.discarded[0]) == (not asked)
        assert not asked or asked in screen(app)

    sit_at(tmp_path, deal, player)


@pytest.mark.parametrize("speed", range(4))
@pytest.mark.parametrize(("gap_ms", "plays"), [(250, False), (500, False), (1000, True)])
def test_presses_that_hurry_the_bots_never_play(tmp_path, speed, gap_ms, plays):
    class Tapping(Machine):
        """From the player's first discard on, A is tapped by the clock for half a minute."""

        next_tap = last_tap = 0

        def rest(self, most_ms):
            if self.ticks() >= self.last_tap:
                super().rest(most_ms)
                return
            self._skipped_ms += min(most_ms, self.next_tap - self.ticks())
            if self.ticks() >= self.next_tap:
                self._events.extend((A, A + 8))
                self.next_tap += gap_ms

    def player(app):
        app.settings.speed = speed
        yield A
        app.hardware.next_tap = app.hardware.ticks() + 1000 + gap_ms
        app.hardware.last_tap = app.hardware.next_tap + 30_000
        yield A
        assert (sum(deal.table.discarded[0]) > 1) == plays
        assert plays or (deal.table.turn, deal.table.phase) == (0, DRAWING)

    deal = deal_at(["9J5K", "78TA", "78TA", "78TA"], stock="4567JQK9" * 4)
    sit_at(tmp_path, deal, player, machine_type=Tapping)


def test_b_takes_back_this_turns_melds_but_not_its_draw(tmp_path):
    def player(app):
        yield A
        game, normal = app.match.game, bot_named("canasta", "normal")
        while not normal(game.deal.view()).groups or game.deal.table.phase == DRAWING:
            yield from next_move(app, normal)
        drawn = snapshot(game) | {"seconds": 0}
        yield from next_move(app, normal)
        assert "B:undo" in screen(app) and snapshot(game) | {"seconds": 0} != drawn
        yield from (B, B)
        assert snapshot(game) | {"seconds": 0} == drawn
        states.append(drawn)

    def resumed(app):
        yield A
        assert snapshot(app.match.game) | {"seconds": 0} == states[0]

    states = []
    store_before(tmp_path, Game(Rules("classic", 2), 3, bytes((PERSON, NORMAL))))
    sit(tmp_path, player)
    sit(tmp_path, resumed)


@pytest.mark.parametrize("on", [0, 1])
def test_down_shows_what_has_been_seen(tmp_path, on):
    deal = deal_from("badge/0,0/9J5K,TT78A/AAA r,KKKK/4T4T/" + "5678" * 3)
    deal.table.turn = 1

    def player(app):
        app.settings.memory = on
        yield DOWN
        lines = [" ".join(line.split()) for line in screen(app).splitlines()]
        assert ("This hand ♥160 ♣80" in lines) == bool(on)
        if on:
            assert lines[3] == "Unseen 4 6 7 8 8 8 7"
            assert any(line.startswith("Otto picked up: 4") for line in lines)
            assert not any("7" in line for line in lines if "picked up" in line)

    sit_at(tmp_path, deal, player)


def test_melds_laid_with_a_take_are_told(tmp_path):
    class Watching(Machine):
        def rest(self, most_ms):
            told.add(text_on(self.display.root_group))
            super().rest(most_ms)

    def player(app):
        yield from presses("START DOWN A")
        assert "Otto melds two Ks, a wild" in screen(app)

    told = set()
    deal = deal_at(["9J5", "KKQQ25984"], pile="6478Q6K", turn=1)
    sit_at(tmp_path, deal, player, machine_type=Watching)
    assert any("Otto takes 7 cards\nOtto melds 4 cards" in text for text in told)


def test_a_partner_who_asks_says_what_going_out_comes_to(tmp_path):
    def player(app):
        assert "Scores 1270,\nyou hold 55" in screen(app)
        assert not app.scene.middle.hidden  # it has the other players' counts
        yield A

    hands = ["5*", "78T", "996", "78T"]
    deal = deal_at(hands, stock="9" + "45A" * 4, melds=[TWO_CANASTAS, ""], turn=2)
    sit_at(tmp_path, deal, player)


def test_the_last_table_stays_with_every_hand_and_the_sheet_explains_itself(tmp_path):
    def player(app):
        yield from presses("A UP A A")
        assert "You go out!" in screen(app)
        tiles = app.scene.group[-1][-1]
        rows = [[tiles[row * tiles.width + at] for at in range(4)] for row in range(3)]
        hands = ["".join(LETTERS[tile - 1] for tile in row if tile) for row in rows]
        assert hands == ["788", "J*", "T"] and "Otto\nFern\nBruno" in screen(app)
        yield A
        assert [" ".join(line.split()) for line in screen(app).splitlines()[:8]] == [
            "Hand 1 ♥Us ♣Them",
            "Melded 195 -",
            "Natural 2x500 -",
            "Mixed 1x300 -",
            "Red 3s 2x100 1x-100",
            "Concealed 200 -",
            "In hand -60 -35",
            "cards (2) (4)",
        ]

    position = {"melds": ["KKKKKKK QQQQQ22", ""], "red_threes": [2, 1], "melded": [2]}
    deal = deal_at(["4444445", "788", "J*", "T"], stock="4" + "567" * 3, **position)
    sit_at(tmp_path, deal, player)
