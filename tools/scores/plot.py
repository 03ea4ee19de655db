"""Draws the score log as a chart of margins, the share of games won, and ratings."""

import io
from collections import defaultdict
from itertools import accumulate, cycle

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from engine.games import game_of, number_of
from tools.scores.games import Logged

_GAME_NAMES = {"hand_and_foot": "Hand and Foot"}  # the others' folders are their names
_LINE_STYLES = ("solid", "dashed", "dotted")  # by game
_TICK_STEPS = (1, 2, 5, 10)
_MARKERS = "osD^vPX"  # by player, as is the colour


def chart(games: list[Logged]) -> bytes:
    """Return the chart of these games as a PNG."""
    image = io.BytesIO()
    draw(games).savefig(image, format="png")
    return image.getvalue()


def draw(games: list[Logged]) -> Figure:
    """Return a figure of three panels, one above another, with the game's number along them."""
    figure = Figure(figsize=(9, 6), layout="constrained")
    margins, wins, ratings = figure.subplots(3, sharex=True, height_ratios=(3, 2, 3))
    count = f"{len(games)} game{'s' * (len(games) != 1)}"
    margins.set_title(f"Canasta: {count}" if games else "No game has been finished yet")
    _draw_margins(margins, games)
    _draw_wins(wins, games)
    _draw_ratings(ratings, games)
    ratings.set_xlabel("Game")
    ratings.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1, steps=_TICK_STEPS))
    figure.align_ylabels()
    return figure


def _draw_margins(axes: Axes, games: list[Logged]) -> None:
    """Draw a bar for each game: side 0's total less the best other side's."""
    margins = [game["totals"][0] - max(game["totals"][1:]) for game in games]
    colours = ["tab:orange" if game["winner"] else "tab:blue" for game in games]
    axes.bar([game["number"] for game in games], margins, color=colours)
    axes.axhline(0, color="black", linewidth=0.8)
    axes.set_ylabel("Points won or lost by")


def _draw_wins(axes: Axes, games: list[Logged]) -> None:
    """Draw the share of games that side 0 had won after each game."""
    wins = accumulate(int(game["winner"] == 0) for game in games)
    shares = [won / played for played, won in enumerate(wins, 1)]
    axes.plot([game["number"] for game in games], shares, marker=".")
    axes.set(ylabel="Won so far", ylim=(-0.05, 1.05))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y")


def _draw_ratings(axes: Axes, games: list[Logged]) -> None:
    """Draw a line for each player at each game, because each pair has a rating of its own."""
    series: dict[tuple[str, str], dict[int, int]] = defaultdict(dict)
    for game in games:
        if game["rating"]:
            player = game["player"] or "Player 1"
            series[player, game_of(game["preset"])][game["number"]] = game["rating"]
    axes.set_ylabel("Rating")
    if not series:
        axes.text(0.5, 0.5, "No rated game yet", ha="center", transform=axes.transAxes)
        axes.set_yticks([])
        return
    players = sorted({player for player, _ in series})
    markers = dict(zip(players, cycle(_MARKERS)))
    for (player, name), ratings in sorted(series.items()):
        axes.plot(
            list(ratings),
            list(ratings.values()),
            color=f"C{players.index(player)}",
            marker=markers[player],
            markersize=3,
            linestyle=_LINE_STYLES[number_of(name) % len(_LINE_STYLES)],
            label=f"{player}, {_GAME_NAMES.get(name, name.title())}",
        )
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True, steps=_TICK_STEPS))
    axes.grid(axis="y")
    legend = axes.legend(
        loc="upper center", bbox_to_anchor=(0.5, -0.3), ncols=4, fontsize="small", frameon=False
    )
    for text in legend.get_texts():
        text.set_parse_math(False)  # a name is plain text, even with dollar signs
