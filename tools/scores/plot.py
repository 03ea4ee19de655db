"""A chart of the log."""

import io
from itertools import accumulate

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from tools.scores.sources import Logged


def chart(games: list[Logged]) -> bytes:
    """A PNG of each game's margin, over the share of games won so far."""
    numbers = [game["number"] for game in games]
    margins = [game["totals"][0] - max(game["totals"][1:]) for game in games]
    wins = accumulate(int(game["winner"] == 0) for game in games)
    figure = Figure(figsize=(9, 6), layout="constrained")
    upper, lower = figure.subplots(2, sharex=True, height_ratios=(2, 1))
    upper.bar(numbers, margins, color=["tab:blue" if m > 0 else "tab:orange" for m in margins])
    upper.axhline(0, color="black", linewidth=0.8)
    title = f"Canasta: {len(games)} games" if games else "No game has been finished yet"
    upper.set(title=title, ylabel="Points won or lost by")
    lower.plot(numbers, [won / played for played, won in enumerate(wins, 1)], marker=".")
    lower.set(xlabel="Game", ylabel="Won so far", ylim=(-0.05, 1.05))
    lower.yaxis.set_major_formatter(PercentFormatter(1))
    lower.xaxis.set_major_locator(MaxNLocator(integer=True))
    lower.grid(axis="y")
    image = io.BytesIO()
    figure.savefig(image, format="png")
    return image.getvalue()
