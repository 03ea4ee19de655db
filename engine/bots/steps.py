"""Turns a count into one of the few levels that the network tells apart."""


def level(measure: int, steps: tuple[int, ...]) -> int:
    """Return the number of these steps that the measure has reached."""
    reached = 0
    for step in steps:
        if measure < step:
            break
        reached += 1
    return reached
