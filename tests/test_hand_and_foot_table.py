"""Hand and Foot by the buttons."""

import pytest

from engine.cards import RED_THREE
from engine.games import load_bot
from engine.notation import format_counts, format_move, parse_move
from engine.position import common_data
from engine.set_deals import deal_from
from tests.sitting import score_sheet, screen, signs, sit_at
from tools.protocol import answer
from tools.simulator.pilot import next_move, presses

STOCK = "56" + "TJ" * 10
BOOKS = "AAAAAAA KKKKKKK QQQQQ22 JJJJJJ* 22222**"


def deal_of(hands, melds=",", pile="9", stock=STOCK, options="", preset="hand-and-foot"):
    totals = ",".join("0" for _ in melds.split(","))
    return deal_from(f"{preset}/{totals}/{hands}/{melds}/{pile}/{stock}{options}")


def test_the_table_shows_books_what_is_needed_and_who_is_in_the_foot(tmp_path):
    deal = deal_of("994+4477,78", "KKKKKKK KKKKKKK QQQQQ22 rr,2222222")

    def player(app):
        assert signs(app) == ["C2D1W0", "♥ R2", "C0D0W1", "♣", "NEED 1 DIRTY", "1 WILD", "F"]
        yield from ()

    sit_at(tmp_path, deal, player)


def test_an_opening_is_proposed_and_b_puts_it_back(tmp_path):
    deal = deal_of("AAA94+4477,78")

    def player(app):
        yield from presses("A")
        assert "Opening: 60 of 50" in screen(app)
        yield from presses("B")
        assert "A:discard" in screen(app)

    sit_at(tmp_path, deal, player)


@pytest.mark.parametrize(
    ("hands", "melds", "pile", "moves"),
    [
        ("888259", "88888", "8458", ["take 8:88 8:82"]),
        ("2259", "AAA", "K2", ["take W:22"]),
        ("**259", "AAA 222222", "K*", ["take W:2 W:**"]),
        ("KKKKK94", "KKKKK", "9", ["draw", "meld K:KK K:KKK"]),
        ("22*94", "AAA", "9", ["draw", "meld W:22*"]),
        ("KKKK2*9", "AAA", "9", ["draw", "meld K:KKKK2*"]),
    ],
)
def test_every_kind_of_meld_and_take_can_be_entered(tmp_path, hands, melds, pile, moves):
    deal = deal_of(hands + ",78", melds + ",", pile)
    position = common_data(deal)

    def player(app):
        for move in moves:
            yield from next_move(app, lambda _, move=move: parse_move(move))

    sit_at(tmp_path, deal, player)
    rules = {"preset": "hand-and-foot", "players": 2}
    reached = answer({"rules": rules, "position": position, "moves": moves})
    assert reached["accepted"] == len(moves)
    assert format_counts(deal.hands[0]) == reached["position"]["hands"][0]


def test_either_three_can_be_thrown_where_red_ones_are_held(tmp_path):
    deal = deal_of("rb9,78", "AAA,", preset="hand-and-foot-family")

    def player(app):
        yield from presses("A")
        assert "A:discard ♥3" in screen(app)
        yield from presses("RIGHT A")
        assert "Keep the red 3?" in screen(app)
        yield from presses("A")

    sit_at(tmp_path, deal, player)
    assert deal.hands[0][RED_THREE] == deal.table.discarded[0][0] == 1


def test_melds_made_before_the_foot_was_seen_are_not_taken_back(tmp_path):
    deal = deal_of("K+4479,78", "AAA,", stock="KK" + STOCK)

    def player(app):
        yield from presses("A A")
        assert "You pick up the foot" in screen(app) and "undo" not in screen(app)
        yield from presses("B")
        assert format_counts(app.match.game.deal.hands[0]) == "4479"

    sit_at(tmp_path, deal, player)


def test_a_bot_partner_asks_before_it_goes_out_and_obeys(tmp_path):
    deal = deal_of("49,78,T,78", BOOKS + ",", stock="56" * 2 + "TT" + "56" * 6)
    deal.table.played_foot[:] = b"\1" * 4

    def player(app):
        yield from presses("A A")
        assert "May I go out?" in screen(app)
        yield from presses("B")
        assert deal.table.went_out is None and deal.table.turn == 0

    sit_at(tmp_path, deal, player)


def test_nothing_breaks_at_the_bounds(tmp_path):
    books = " ".join(rank * 7 for rank in "456789TJQK" * 4 + "AAA") + " " + "2222222 " * 4
    hands = ",".join(["b" * 14 + "A" * 7 + "*" * 7] + ["*"] * 5)
    deal = deal_of(hands, books + "r" * 14 + ",", pile="*", stock="*")
    deal.table.totals[:] = 146400, -44800
    deal.table.stock_size = deal.table.pile_size = deal.table.hand_sizes[1] = 378

    def player(app):
        assert "43D0W4" in signs(app) and "NEED 2 DIRTY,3,78" in ",".join(signs(app))
        yield from presses("DOWN")
        assert "Pile" in screen(app)

    sit_at(tmp_path, deal, player)


def test_the_score_sheet_names_the_games_own_items(tmp_path):
    deal = deal_of("T,78+AKr", BOOKS + " rr,", stock="TT6")
    told = score_sheet(tmp_path, deal)
    for line in ("Clean 2x500", "Dirty 2x300", "Wild 1x1500", "Red 3s 2x100", "In foot - -30"):
        assert line in told
    assert "Red held - -100" in told and "Hand 4040 -145" in told


@pytest.mark.parametrize(
    ("hands", "melds", "expected"),
    [
        ("2*994+4477", "AAA 22222", "meld W:2*"),  # the wild book comes first
        ("29J4+4477", "KKKKKK 2222222", "discard 4"),  # a clean book is needed
        ("b9J4+4477", "AAA", "discard b"),
    ],
)
def test_normal_has_a_club_players_habits(hands, melds, expected):
    deal = deal_of(hands + ",78", melds + ",", stock="T8" + STOCK)
    deal.play(parse_move("draw"))
    assert format_move(load_bot("hand_and_foot", "normal")(deal.view())) == expected
