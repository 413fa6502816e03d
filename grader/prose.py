"""Small helpers for writing numbers, lists and sentences in English."""

from collections.abc import Sequence


def counted(count: float, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def some(names: Sequence[str], most: int = 4) -> str:
    """Return the first few names, and how many more there are."""
    return ", ".join(names[:most]) + f" and {len(names) - most} more" * (len(names) > most)


def sentence(text: str) -> str:
    first_word = text.partition(" ")[0]
    start = text[:1].upper() if first_word.isalpha() and first_word.islower() else text[:1]
    return start + text[1:] + "." * (not text.endswith((".", "?", "!")))


def number(value: float) -> str:
    """Three significant digits, but never an exponent for a large number."""
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def duration(seconds: float) -> str:
    for unit, size in (("s", 1.0), ("ms", 1e-3)):
        if seconds >= 0.9995 * size:
            return f"{number(seconds / size)} {unit}"
    return f"{number(seconds * 1e6)} µs"
