"""Writes the puzzles, or with --check proves those that are there."""

import argparse

from engine.notation import format_move
from tools import SOURCE
from tools.files import write_atomically
from tools.puzzles.finding import find
from tools.puzzles.solving import solve

_WANTED = 72  # tests/test_extras.py holds the badge's list to the same number

PATH = SOURCE / "ui/games/canasta/text/puzzles.txt"


def errors_in(text: str) -> list[str]:
    """Solve every puzzle in the text, and describe each one whose stated answer differs."""
    errors = []
    for section in text.split("# ")[1:]:
        number, task, position = section.strip().splitlines()
        goal = task.split()[0]
        solution = solve(goal, position)
        proven = solution and f"{goal} {solution.best} {format_move(solution.answer)}"
        if proven != task:
            errors.append(f"puzzle {number} says '{task}', but the solver finds '{proven}'")
    return errors


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.puzzles", description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing")
    if not parser.parse_args().check:
        sections = (f"# {at}\n{puzzle.as_text()}" for at, puzzle in enumerate(find(_WANTED), 1))
        write_atomically(PATH, "".join(sections).encode())
    text = PATH.read_text("utf-8")
    if errors := errors_in(text):
        parser.exit(1, "\n".join(errors) + "\n")
    print(f"{text.count('# ')} puzzles, each with its answer proven")


if __name__ == "__main__":
    main()
