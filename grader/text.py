"""Turns the bytes of a file that a user saved into text."""


def as_unicode(content: bytes) -> str:
    """Decode UTF-8, or what Excel and Notepad write: UTF-16 and Windows's Western encoding."""
    from bs4 import UnicodeDammit  # slow to load, and `grader status` decodes nothing

    decoded = UnicodeDammit(content, user_encodings=["utf-8", "cp1252", "latin-1"])
    return decoded.unicode_markup or ""
