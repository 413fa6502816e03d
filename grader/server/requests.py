"""Reads what a request sends, within limits."""

import json
from urllib.parse import parse_qsl

from starlette.exceptions import HTTPException
from starlette.requests import Request

MAX_FORM_BYTES = 4096
MAX_EDIT_BYTES = 8 << 20  # two versions of the largest file, as JSON


async def read_form(request: Request) -> dict[str, str]:
    return dict(parse_qsl((await _body(request, MAX_FORM_BYTES)).decode(errors="replace")))


async def read_edit(request: Request) -> tuple[str, str]:
    """Return the text that the editor started from, and the one that it holds."""
    try:
        match json.loads(await _body(request, MAX_EDIT_BYTES)):
            case {"base": str(base), "text": str(text)}:
                return base, text
    except (ValueError, RecursionError):
        pass
    raise HTTPException(400, "That is not an edit of a file.")


async def _body(request: Request, most_bytes: int) -> bytes:
    if int(request.headers.get("content-length", most_bytes + 1)) > most_bytes:
        raise HTTPException(413, "That is more than this server takes.")
    return await request.body()
