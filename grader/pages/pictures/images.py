"""An image exercise as expected, actual and difference."""

from dataclasses import dataclass
from math import isfinite

from grader.pages.pictures.picture import Picture
from grader.pages.pictures.raster import CLEAR, Colour, png
from grader.prose import number
from grader.report.samples import ArrayMap


@dataclass(frozen=True)
class Images(Picture):
    template = "images.html"

    width: int
    height: int
    panels: dict[str, str]  # each one's name, and its image
    has_holes: bool


def images(array: ArrayMap, subject: str) -> Images:
    height, width = array.shape
    expected = [*map(float, array.expected.split())]
    actual = [*map(float, array.actual.split())]
    finite = [*filter(isfinite, expected)] or [0]
    darkest, span = min(finite), (max(finite) - min(finite)) or 1
    errors = [
        abs(right - given) if state == "w" else 0
        for right, given, state in zip(expected, actual, array.states, strict=True)
    ]
    worst = max(filter(isfinite, errors), default=0)

    def grey(value: float) -> Colour:
        if not isfinite(value):
            return CLEAR
        level = round(255 * min(1, max(0, (value - darkest) / span)))
        return level, level, level, 255

    def glow(error: float, state: str) -> Colour:
        if state == "r":
            return 16, 18, 26, 255
        share = error / worst if state == "w" and isfinite(error) and worst else 1
        return 255, round(90 + 150 * share), round(70 + 110 * share), 255

    panels = {
        "Expected": [*map(grey, expected)],
        "Yours": [*map(grey, actual)],
        "Difference": [*map(glow, errors, array.states)],
    }
    faulty = len(array.states) - array.states.count("r")
    caption = f"All {len(array.states):,} pixels are right."
    if faulty:
        caption = f"{faulty:,} of {len(array.states):,} pixels differ, and are bright on the right."
        caption += f" The largest error is {number(worst)}." if worst else ""
    return Images(
        title=f"`{array.name}` as an image",
        subject=subject,
        caption=caption,
        width=width,
        height=height,
        panels={name: png(width, height, pixels) for name, pixels in panels.items()},
        has_holes=not all(map(isfinite, actual)),
    )
