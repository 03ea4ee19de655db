"""Modern by the buttons."""

import pytest

from engine.games import load_bot
from engine.notation import format_move, parse_move
from engine.set_deals import deal_from
from tests.sitting import score_sheet, screen, signs, sit_at
from tools.simulator.pilot import next_move, presses
from ui import sprites

STOCK = "54" + "6TJ8" * 5


def deal_of(hands, melds=",", pile="J", stock=STOCK):
    return deal_from(f"modern/0,0/{hands}/{melds}/{pile}/{stock}")


def test_the_table_shows_threes_talons_closed_ranks_and_short_risky_melds(tmp_path):
    deal = deal_of("994,78+456", "777 KKK rrb,KKKKK22 QQQQQ**")

    def player(app):
        assert signs(app) == ["R2B1", "T", "NEED 2 CANASTAS"]
        ours = app.scene._rows[0]
        assert ours._counts[3] == sprites.RISKY_FOOT + 3
        assert ours._counts[9] == sprites.STUCK_FOOT + 3
        assert ours._ranks[8] == sprites.CLOSED_RANK
        yield from ()

    sit_at(tmp_path, deal, player)


def test_a_special_hand_is_announced_and_shown_with_b(tmp_path):
    deal = deal_of("4455668899TTK,78", stock="K" + STOCK)

    def player(app):
        yield from presses("A")
        assert "Pairs! Worth 2500" in screen(app) and "B:show" in screen(app)
        yield from presses("A")
        assert "Give up Pairs?" in screen(app)
        yield from presses("B B A")
        assert "Pairs 2500 -" in " ".join(screen(app).split())

    sit_at(tmp_path, deal, player)


def test_a_kept_three_is_laid_out_and_then_the_take_is_proposed(tmp_path):
    deal = deal_of("bKKKKAA*JJ59,78")

    def player(app):
        assert "Lay out your 3 to take" in screen(app)
        yield from presses("B A")
        assert "You can take the pile!" in screen(app)
        yield from presses("UP")
        assert "Opening: 130 of 125" in screen(app)
        yield from next_move(app, lambda view: app.match.narrator.turn.staging.move())
        assert deal.table.melds[0].opened and not deal.table.pile_size

    sit_at(tmp_path, deal, player)


@pytest.mark.parametrize(
    ("hands", "melds", "move", "question"),
    [
        ("77799K", "QQQ,", "meld 7:777", "Short 7s: risk 2500?"),
        ("AAA99K", "QQQ,", "meld A:AAA", "Short As: risk 2500?"),
        ("22*99K", "QQQ,", "meld W:22*", "Short wilds: risk 2000?"),
        ("555", "777 QQQQQQQ KKKKKKK,", "meld 5:555", "Short 7s: risk 2500?"),
        ("77799K", "QQQ,KKKKK22", "discard 9", "Hold three 7s: risk 1500?"),
        ("77799K", "QQQ,", "discard 9", None),
        ("99945", "QQQ,", "meld 9:999", None),
    ],
)
def test_a_move_that_risks_a_large_penalty_is_asked_about(tmp_path, hands, melds, move, question):
    deal = deal_of(hands + ",78", melds, stock="4" + STOCK)

    def player(app):
        yield from presses("A")
        keys = next_move(app, lambda _: parse_move(move))
        for key in keys:
            yield key
            if "A:yes" in screen(app):
                asked.append(screen(app).splitlines()[-2])
                return

    asked = []
    sit_at(tmp_path, deal, player)
    assert asked == ([question] if question else [])


def test_the_score_sheet_names_each_bonus_and_penalty(tmp_path):
    deal = deal_of("4,777AAA", "2222*** 7777777 rr,AAA 9999999 KKKKK22 222", stock="")
    told = score_sheet(tmp_path, deal)
    lines = "Threes 300 -,Sevens 2500 -,Wilds 2000 -,Short aces - -2500,Short wilds - -2000"
    for line in (lines + ",7s held - -1500,Aces held - -1500,Mixed - 300,Natural - 500").split(","):
        assert line in told


@pytest.mark.parametrize(
    ("hands", "melds", "expected"),
    [
        ("7779K8", "QQQ,", "discard 7"),  # neither a short meld nor three in hand
        ("K9T8", "QQQ,KKKKK22", "discard K"),  # a closed rank is safe
        ("Q2*98", "QQQQ,", "meld Q:Q2*"),
    ],
)
def test_normal_has_a_club_players_habits(hands, melds, expected):
    deal = deal_of(hands + ",78", melds)
    deal.play(parse_move("draw"))
    assert format_move(load_bot("modern", "normal")(deal.view())) == expected
