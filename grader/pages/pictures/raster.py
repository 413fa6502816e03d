"""Pixels as a PNG that a page can hold."""

import io
from collections.abc import Sequence

from PIL import Image

from grader.embedding import data_url

Colour = tuple[int, int, int, int]

CLEAR: Colour = (0, 0, 0, 0)


def png(width: int, height: int, pixels: Sequence[Colour]) -> str:
    image = Image.new("RGBA", (width, height))
    image.putdata(pixels)
    content = io.BytesIO()
    image.save(content, "PNG")
    return data_url(content.getvalue(), "image/png")
