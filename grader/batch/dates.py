"""Reads dates, times and lengths of time as people and LMSs write them."""

import re
from datetime import datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from dateutil import parser

from grader.errors import InputError
from grader.prose import counted

_EXAMPLE = "Write it like 2026-10-03 23:59"
_UNITS = {"week": 7 * 86400, "day": 86400, "hour": 3600, "minute": 60}
_LENGTH = r"(\d{1,4}(?:[.,]\d+)?)\s*(w|weeks?|d|days?|h|hrs?|hours?|m|mins?|minutes?)\b"


@lru_cache(maxsize=1 << 12)
def read_time(typed: str) -> datetime:
    """Return the last second of what is named: of the day, or of the minute.

    The result has a time zone only if one is given, by a name like Europe/Paris or as an offset.
    """
    text, zone = re.findall(r"(?s)^(.*?)\s*([A-Za-z]+/[A-Za-z][\w/+-]+)?$", typed.strip())[0]
    text = re.sub(r"(?:UTC|GMT)\s*(?=[+-])", " ", text)  # the parser would reverse its sign
    try:
        first, last = (
            _parse(text, default)
            for default in (datetime(2000, 1, 1), datetime(2004, 12, 28, 23, 59, 59))
        )
        named_zone = ZoneInfo(zone) if zone else None
    except ZoneInfoNotFoundError:
        raise InputError(f"{zone} is not a time zone, as America/New_York is.") from None
    except (ValueError, OverflowError):
        raise InputError(f"`{typed}` is not a date. {_EXAMPLE}.") from None
    if first.date() != last.date() or not 2000 <= first.year < 3000:
        raise InputError(f"`{typed}` needs its day, month and year. {_EXAMPLE}.")
    if first.hour == last.hour:
        last = last.replace(minute=first.minute)  # 5pm is 17:00
    return last.replace(microsecond=0, tzinfo=named_zone or last.tzinfo)


def _parse(text: str, default: datetime) -> datetime:
    numbers = re.search(r"(?<![\d./-])(\d\d?)([./-])(\d\d?)[./-]\d\d", text)
    is_day_first = bool(numbers and numbers[2] == ".")
    if numbers and not is_day_first:
        one, other = sorted((int(numbers[1]), int(numbers[3])))
        if one < other <= 12:
            raise InputError(f"`{text}` may have the day or the month first. {_EXAMPLE}.")
    return parser.parse(text, default=default, dayfirst=is_day_first, tzinfos=_zone)


def _zone(name: str | None, offset: int | None) -> tzinfo | None:
    if offset is None and name:
        raise InputError(f"{name} can mean several time zones. Name one like America/New_York.")
    return None if offset is None else timezone(timedelta(seconds=offset))


def spell_time(moment: datetime) -> str:
    """Return a form that people can read, and that `read_time` reads back."""
    zone = moment.tzinfo.key if isinstance(moment.tzinfo, ZoneInfo) else f"{moment:%z}"
    seconds = "" if moment.second == 59 else f":{moment:%S}"
    return f"{moment:%Y-%m-%d %H:%M}{seconds} {zone}".strip()


def read_length(typed: str) -> timedelta | None:
    """Return a length of time such as `2 days` or `1d 12h`, or None if that is not one."""
    text = typed.lower()
    if not (parts := re.findall(_LENGTH, text)) or re.sub(rf"{_LENGTH}|and|[\s,+]", "", text):
        return None
    seconds = {unit[0]: size for unit, size in _UNITS.items()}
    return timedelta(seconds=sum(float(n.replace(",", ".")) * seconds[u[0]] for n, u in parts))


def spell_length(length: timedelta) -> str:
    """Return it in days, hours and minutes, rounded up to a whole minute."""
    hours, minutes = divmod(-(-int(length.total_seconds()) // 60), 60)
    amounts = zip((*divmod(hours, 24), minutes), ("day", "hour", "minute"), strict=True)
    return " ".join(counted(count, unit) for count, unit in amounts if count) or "0 minutes"
