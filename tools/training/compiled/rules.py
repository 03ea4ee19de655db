"""The options of Canasta that the compiled copy implements."""

from engine.options import BaseRules

# Their order is part of the state's bytes, which seed `search`: add only to the end.
OPTIONS = (
    "deal",
    "draw",
    "canastas",
    "target",
    "must_discard",
    "take_with_wild",
    "take_single",
    "play_on",
    "low_opening",
    "waive_minimum",
    "double_penalty",
)


def check_rules(rules: BaseRules) -> None:
    """Raise ValueError if the rules change an option that the compiled copy does not implement."""
    unknown = [name for name in rules.house_rules() if name not in OPTIONS]
    if unknown:
        raise ValueError(
            f"search and Canasta's trainer do not implement {', '.join(unknown)}: "
            "use the preset's value"
        )
