"""What a training run is asked to do."""

from dataclasses import dataclass

from tools.training.weights import Model

MODELS = {
    "alone": Model("canasta", "alone"),
    "partners": Model("canasta", "partners"),
    "hand-and-foot": Model("hand_and_foot", "expert"),
    "modern": Model("modern", "expert"),
}


@dataclass(frozen=True)
class Plan:
    model: Model
    rounds: int
    seed: int
    pool: str
    start: bytes = b""  # a weight file to go on from
