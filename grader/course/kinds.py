"""What lab.toml's `kind` says about an exercise. grader/grading/kinds/ grades each kind."""

from dataclasses import dataclass
from typing import Literal

Hardware = Literal["gpu", "cpu"]


@dataclass(frozen=True)
class KindFormat:
    suffix: str  # of the student's file, unless lab.toml names the file
    has_code: bool  # otherwise the student answers questions
    hardware: Hardware | None  # on which the student's code is timed


DEFAULT_KIND = "cuda"
KIND_FORMATS = {
    "cuda": KindFormat(".cu", has_code=True, hardware="gpu"),
    "openmp": KindFormat(".cpp", has_code=True, hardware="cpu"),
    "prediction": KindFormat(".txt", has_code=False, hardware=None),
}
