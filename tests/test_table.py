"""Playing at the table by the buttons."""

import random
import statistics

import pytest

from badge.keys import RELEASED, RIGHT, SELECT, A
from engine.cards import JOKER, MELDABLE, TWO
from engine.game import Game
from engine.games import load_bot
from engine.games.canasta.bots import easy, expert, normal
from engine.loader import load
from engine.moves import DISCARD, DRAWING, MELD, TAKE, THREE, Move
from engine.notation import format_move
from engine.saves import journal
from engine.seating import PERSON
from tests.playing import CANASTA_PRESETS, EVERY_PRESET, GAME_NAMES, deal_at, random_rules, snapshot
from tests.sitting import rules_for, screen, sit, sit_at, store_before
from tools.simulator import machine
from tools.simulator.pilot import next_move, presses
from ui.sprites import BARE

TWO_CANASTAS = "KKKKKKK QQQQQQQ"


@pytest.mark.parametrize("table", EVERY_PRESET)
def test_a_alone_starts_a_game_and_plays_it_to_its_end(tmp_path, table):
    def player(app):
        for _ in range(3000):
            if "START:rematch" in screen(app):
                return
            yield A

    rules = rules_for(*table, target=3000 if table in CANASTA_PRESETS else 1000)
    if hasattr(rules, "deals"):
        rules.change("deals", 1)
    store_before(tmp_path, rules=rules)
    app = sit(tmp_path, player)
    assert (app.store.games, app.store.game) == (1, b"")


@pytest.mark.parametrize(
    ("table", "most"),
    [(table, 5) for table in (("badge", 2), ("badge", 4), ("classic", 4), ("badge", 6, 3))]
    + [((name, seats), 7) for name in ("hand-and-foot", "modern") for seats in (2, 4)]
    + [(("hand-and-foot-family", 4), 7)],
)
def test_the_median_turn_takes_few_presses(tmp_path, table, most):
    turns = []

    def player(app):
        yield from presses("A A")
        is_under_way = False  # laying out a three is part of the turn that follows
        while app.match:
            turn = app.match.narrator.turn
            if turn and turn.view.phase == DRAWING and not is_under_way:
                turns.append(0)
            is_under_way = turn and load_bot(app.game_in_use, "normal")(turn.view).action == THREE
            for key in next_move(app, load_bot(app.game_in_use, "normal")):
                if turn:
                    turns[-1] += 1
                yield key

    store_before(tmp_path, rules=rules_for(*table))
    sit(tmp_path, player)
    print(table, "median", statistics.median(turns), "of", len(turns))
    assert statistics.median(turns) <= most


def odd_legal_move(deal, dice):
    """Any counts of any cards, where a bot would choose only the sensible ones."""
    view = deal.view()
    hand, drawing = view.hand, view.phase == DRAWING
    for _ in range(60):
        ranks = {rank for rank in MELDABLE if hand[rank] and dice.random() < 0.2}
        ranks |= {dice.choice(MELDABLE), view.table.top if drawing else 1} & set(MELDABLE)
        wilds = [dice.randint(0, hand[wild]) * dice.randint(0, 1) for wild in (TWO, JOKER)]
        groups = [(rank, dice.randint(0, hand[rank]), 0, 0) for rank in sorted(ranks)]
        place = dice.randrange(len(groups))
        groups[place] = (*groups[place][:2], *wilds)
        move = Move(TAKE if drawing else MELD, [group for group in groups if any(group[1:])])
        if not deal.refusal(move):
            return move
    return easy.choose(view)


@pytest.mark.parametrize("seed", range(8))
def test_every_legal_move_can_be_entered(tmp_path, seed):
    dice, wild_melds = random.Random(seed), []

    def player(app):
        yield from presses("A A")
        game = app.match.game
        while game.hand_number < 3 and app.match:
            if not app.match.narrator.turn:
                yield A
                continue
            move, moves, before = odd_legal_move(game.deal, dice), game.journal, len(game.journal)
            yield from next_move(app, lambda _, move=move: move)
            assert format_move(next(journal.read(moves[before:]))[1]) == format_move(move)
            wild_melds.extend(group for group in move.groups if any(group[2:]))

    store_before(tmp_path, rules=random_rules(dice), people=0b111111)
    sit(tmp_path, player)
    assert wild_melds


@pytest.mark.parametrize("name", GAME_NAMES[1:])
@pytest.mark.parametrize("seed", range(4))
def test_every_option_of_the_expert_can_be_entered(tmp_path, name, seed):
    dice, entered = random.Random(seed), []

    def player(app):
        yield from presses("A A")
        game, expert = app.match.game, load(f"engine.games.{name}.bots.expert").EXPERT
        while not game.history:
            if not app.match.narrator.turn:
                yield A
                continue
            options, before = expert.options_type(game.deal.view()), len(game.journal)
            bold = [option for option in options.listed if option[1]] if dice.randrange(4) else []
            move = options.move_for(dice.choice(bold or options.listed))
            yield from next_move(app, lambda _, move=move: move)
            made = next(journal.read(game.journal[before:]))[1]
            assert sorted(format_move(made)) == sorted(format_move(move))
            entered.append(move)

    store_before(tmp_path, rules=random_rules(dice, name), people=0b111111, speed=3)
    sit(tmp_path, player)
    assert any(move.wilds() for move in entered)


@pytest.mark.parametrize("seed", range(9))
def test_random_buttons_never_crash_or_trap(tmp_path, seed):
    dice = random.Random(seed)

    def player(app):
        yield from dice.choices(range(8), weights=(2, 6, 0.6, 0.6, 2, 2, 2, 1), k=2500)
        for _ in range(6):  # from anywhere, these lead to the title
            yield from presses("B B B B B")
            if "Learn to play" in screen(app):
                return
            yield from presses("START UP A" if app.match and app.match.narrator.turn else "A")
        pytest.fail("trapped at:\n" + screen(app))

    store_before(
        tmp_path, rules=random_rules(dice, GAME_NAMES[seed % 3]), people=dice.choice((1, 1, 3, 5))
    )
    sit(tmp_path, player)


def test_a_refusal_names_its_cause_until_the_next_press(tmp_path):
    def player(app):
        yield from presses("RIGHT A")
        assert "Frozen: you need two 9s" in screen(app)
        yield from presses("LEFT")
        assert "Frozen: you" not in screen(app)

    sit_at(tmp_path, deal_at(["9K54", "78"], pile="269", melds=["999", ""]), player)


def test_a_take_is_proposed_with_its_opening_and_can_be_taken_back(tmp_path):
    deal = deal_at(["KKQQ259", "78"], pile="Q6K")
    before = snapshot(deal)

    def player(app):
        yield from presses("UP")
        assert "Opening: 50 of 50" in screen(app)
        yield from presses("DOWN A")
        assert "Need 50 to open, have 30" in screen(app)
        yield from presses("B")
        assert snapshot(deal) == before
        yield from presses("A A")
        assert deal.table.melds[0].opened

    sit_at(tmp_path, deal, player)


@pytest.mark.parametrize(
    ("keys", "question"),
    [("A LEFT A", "Discard a wild card?"), ("A LEFT UP A A", "Spoil a natural canasta?")],
)
def test_the_game_asks_before_a_costly_move(tmp_path, keys, question):
    deal = deal_at(["952", "78"], melds=["KKKKKKK", ""])

    def player(app):
        yield from presses(keys)
        assert question in screen(app)
        yield from presses("B")
        assert deal.hands[0][TWO] == 1

    sit_at(tmp_path, deal, player)


def test_a_quick_double_press_does_not_draw_and_discard(tmp_path, monkeypatch):
    deal = deal_at(["952", "78"])

    def player(app):
        yield A
        monkeypatch.setattr(machine, "THINKING_MS", 150)
        yield A
        assert deal.table.hand_sizes[0] == 4
        monkeypatch.setattr(machine, "THINKING_MS", 400)
        yield A
        assert sum(deal.table.discarded[0]) == 1

    sit_at(tmp_path, deal, player)


@pytest.mark.parametrize(("reply", "went_out"), [("A", 2), ("B", None)])
def test_a_bot_partner_asks_and_obeys(tmp_path, reply, went_out):
    hands = ["5J", "78T", "996", "78T"]
    deal = deal_at(hands, stock="9" + "45A" * 4, melds=[TWO_CANASTAS, ""], turn=2)

    def player(app):
        assert "Fern: May I go out?" in screen(app)
        yield from presses(reply)
        assert deal.table.went_out == went_out

    sit_at(tmp_path, deal, player)


@pytest.mark.parametrize(("totals", "answer"), [([4500, 0], "Yes"), ([0, 5500], "No")])
def test_a_person_can_ask_a_bot_partner(tmp_path, totals, answer):
    def player(app):
        yield from presses("START DOWN DOWN DOWN A")
        assert f'Fern says:\n\n"{answer}' in screen(app)

    deal = deal_at(["5J", "78T", "996", "78T"], melds=[TWO_CANASTAS, ""], totals=totals)
    sit_at(tmp_path, deal, player)


def test_a_bot_asks_its_own_partner_when_people_share_the_badge(tmp_path):
    def player(app):
        assert "Player 2" in screen(app)
        yield A
        assert "Bruno: May I go out?" in screen(app)
        assert app.match.narrator.viewer == 1

    hands = ["5J", "78T", "78T", "996"]
    deal = deal_at(hands, stock="9" + "45A" * 4, melds=["", TWO_CANASTAS], turn=3)
    sit_at(tmp_path, deal, player, bytes([PERSON, PERSON, 2, 2]))


def test_no_hand_is_on_show_while_the_badge_changes_hands(tmp_path):
    def player(app):
        assert "Player 1" in screen(app)
        yield from presses("A A A")
        assert "Pass the badge to" in screen(app)
        assert "Player 3" in screen(app)
        yield A
        assert app.match.narrator.turn.view.hand is deal.hands[2]

    class Watched(machine.Machine):
        def rest(self, most_ms):
            app = seen.get("app")
            if app and deal.table.turn == 1 and deal.table.phase != DRAWING:
                shown.update(app.scene._hand[card] for card in range(14))
            super().rest(most_ms)

    def watched_player(app):
        seen["app"] = app
        yield from player(app)

    seen, shown = {}, set()
    deal = deal_at(["5J", "78T", "996", "78T"], pile="K")
    sit_at(tmp_path, deal, watched_player, bytes([PERSON, 2, PERSON, 2]), machine_type=Watched)
    assert shown == {BARE}


def test_select_stages_the_experts_move(tmp_path):
    def player(app):
        yield from presses("A A")
        game = app.match.game
        while game.hand_number == 1 and app.match.narrator.turn:
            wanted, moves, before = expert.choose(game.deal.view()), game.journal, len(game.journal)
            yield SELECT
            while len(moves) == before:
                yield A
            assert format_move(next(journal.read(moves[before:]))[1]) == format_move(wanted)
            kinds.add(wanted.action)

    kinds = set()
    store_before(tmp_path, rules=rules_for("classic", 2))
    sit(tmp_path, player)
    assert kinds >= {MELD, DISCARD}


@pytest.mark.parametrize("moves", [0, 1, 7, 30])
def test_continue_resumes_exactly_after_switching_off(tmp_path, moves):
    def first(app):
        yield from presses("A A")
        for _ in range(moves):
            yield from next_move(app, normal.choose)
        state.append(snapshot(app.match.game) | {"seconds": 0})

    def second(app):
        assert "Continue" in screen(app)
        yield A
        assert snapshot(app.match.game) | {"seconds": 0} == state[0]

    state = []
    sit(tmp_path, first)
    sit(tmp_path, second)


def test_the_d_pad_repeats_and_a_does_not(tmp_path):
    def player(app):
        for key, expected in ((RIGHT, [0, 400, 500, 600]), (A, [0])):
            hardware, times = app.hardware, []
            start = hardware.ticks()
            hardware._events.append(key)
            while app.controls.press_within(650 - (hardware.ticks() - start)) == key:
                times.append(hardware.ticks() - start)
            hardware._events.append(key + RELEASED)
            assert times == expected
        yield from ()

    sit(tmp_path, player)


def test_an_idle_screen_dims_then_darkens_and_the_waking_press_does_nothing_else(tmp_path):
    class Absent(machine.Machine):
        def rest(self, most_ms):
            if away and most_ms > machine.LONGEST_PAUSE_MS:
                away.pop()
                seen.append((self.display.brightness, self.lights))
                self._skipped_ms += most_ms
            else:
                super().rest(most_ms)

    def player(app):
        away.extend([None] * 3)
        yield RIGHT
        assert [brightness for brightness, _ in seen] == [0.75, 0.06, 0]
        assert [bool(lights) for _, lights in seen] == [True, False, False]
        yield RIGHT
        assert (app.match.narrator.turn.on_pile, app.hardware.display.brightness) == (True, 0.75)
        assert app.controls.take_seconds() < 60

    away, seen = [], []
    sit_at(tmp_path, deal_at(["952", "78"]), player, machine_type=Absent)


@pytest.mark.parametrize("on", [0, 1])
def test_sound_and_lights_have_off_switches(tmp_path, on):
    class Heard(machine.Machine):
        def tone(self, hertz):
            tones.add(hertz)

        def light(self, rgb):
            colors.add(rgb)

    tones, colors = {0}, {0}
    store_before(tmp_path, Game(rules_for("badge", 4), 1, bytes([0, 2, 2, 2])), sound=on, lights=on)
    sit(tmp_path, lambda _: iter([A] * 60), machine_type=Heard)
    assert (len(tones) > 4 and len(colors) == 4) if on else tones == colors == {0}
