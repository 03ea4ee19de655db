from engine.games.lowball.bots.normal import choose

__all__ = ["choose"]
