"""Files as addresses that hold their content, so that a page needs nothing beside it."""

import base64
import mimetypes
from pathlib import Path


def data_url(content: bytes, media_type: str | None) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"


def embedded(file: Path) -> str:
    return data_url(file.read_bytes(), mimetypes.guess_type(file)[0])
