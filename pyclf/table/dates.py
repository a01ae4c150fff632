"""Dates as people write them. An export copies this, so it uses no regular expression.

A date's value is its day number, counted from 1970-01-01. A time adds a fraction of a day.

    >>> parse_date("1970-01-02T18:00", ""), parse_date("2 Jan 1970", ""), parse_date("02/01/70", "dmy")
    (1.75, 1, 1)
    >>> parse_date("02/01/1970", "") is None  # it could be the first of February
    True
"""

from collections.abc import Sequence
from typing import Optional

from .numerals import is_digits, unsigned
from .values import SPACES

MONTHS = "january february march april may june july august september october november december"
WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"


def position_among(names: str, word: str) -> int:
    """The place, from 1, of the name that starts with these three letters or more; or else 0."""
    found = [i + 1 for i, name in enumerate(names.split()) if name.startswith(word)]
    return found[0] if found and len(word) >= 3 else 0


def day_number(year: int, month: int, day: int) -> Optional[int]:
    leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
    lengths = [31, 29 if leap else 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]
    if year < 1000 or not 1 <= month <= 12 or not 1 <= day <= lengths[month - 1]:
        return None
    past = year - 1
    leap_days = past // 4 - past // 100 + past // 400
    return 365 * past + leap_days + sum(lengths[: month - 1]) + day - 719163


def day_of(fields: Sequence[str], order: str, century: int) -> Optional[int]:
    """The day number of three fields that stand in this order, such as "dmy"."""
    year, month, day = [fields[order.index(letter)] for letter in "ymd"]
    day = day[:-2] if day[-2:] in ("st", "nd", "rd", "th") else day
    if not (is_digits(year) and len(year) in (2, 4) and is_digits(day) and len(day) <= 2):
        return None
    full = int(year) if len(year) == 4 else century + (int(year) - century) % 100
    numbered = is_digits(month) and len(month) <= 2
    return day_number(full, int(month) if numbered else position_among(MONTHS, month), int(day))


def date_in(text: str, order: str, century: int) -> Optional[int]:
    """A date with no time. It is read in `order` only if it does not show its own. With no order,
    20210131 and 2021-01 are not taken for dates.
    """
    if order and len(text) == 8 and is_digits(text):
        text = text[:4] + "-" + text[4:6] + "-" + text[6:]
    elif order and len(text) == 7 and text.find("-") == 4:
        text += "-01"
    spaced = text
    for mark in "-/.,":
        spaced = spaced.replace(mark, " ")
    fields = spaced.split()
    if len(fields) == 4 and position_among(WEEKDAYS, fields[0]):
        fields = fields[1:]
    if len(fields) != 3:
        return None
    if len(fields[0]) == 4 and is_digits(fields[0]) and is_digits(fields[2]):
        orders = ["ymd"]
    elif position_among(MONTHS, fields[0]) or position_among(MONTHS, fields[1]):
        orders = ["mdy" if position_among(MONTHS, fields[0]) else "dmy"]
    else:
        orders = [order] if order else ["dmy", "mdy"] + ["ymd"] * ("-" in text)
    if is_digits("".join(fields)):  # then it needs one mark twice, and must not be a version
        marks = [mark for mark in "-/." if text.count(mark) == 2]
        if not marks or (marks != ["/"] and len("".join(fields)) < 6):
            return None
    days = list({day_of(fields, own, century) for own in orders} - {None})
    return days[0] if len(days) == 1 else None


def seconds_of(text: str, order: str) -> Optional[float]:
    """A duration or a time of day, such as 25:41.5 or 7:05pm. Two fields stand in this order."""
    half = text[-2:] if text[-2:] in ("am", "pm") else ""
    clock, _, fraction = text[: len(text) - len(half)].replace(",", ".").partition(".")
    parts = clock.split(":")
    if len(parts) not in (2, 3) or not all(map(is_digits, parts + [fraction + "0"])):
        return None
    if len(parts[0]) > 4 or any(len(own) > 2 or int(own) > 60 for own in parts[1:]):
        return None
    fields = list(map(int, parts))
    if len(fields) == 2:
        if (fraction and order == "h:m") or (half and order != "h:m"):
            return None
        fields = fields + [0] if order == "h:m" else [0] + fields
    hour, minute, second = fields
    if half and hour > 12:
        return None
    hour = hour % 12 + (12 if half == "pm" else 0) if half else hour
    return 3600 * hour + 60 * minute + second + float("0." + fraction)


def plainly(text: str) -> str:
    """In small letters, with one kind of space. A long text is no date."""
    text = text.lower().replace("a.m.", "am").replace("p.m.", "pm") if len(text) < 50 else ""
    return text if max(text + " ") < "\x7f" else "".join([" " if c in SPACES else c for c in text])


def parse_time(text: str, order: str) -> Optional[float]:
    """A time with no date, in days. Its minutes have two digits, as those of 16:9 do not.

    >>> parse_time("6:00 PM", "h:m"), parse_time("-36:00", "h:m"), parse_time("16:9", "h:m")
    (0.75, -1.5, None)
    """
    text = plainly(text).replace(" ", "")
    seconds = seconds_of(unsigned(text), order)
    if seconds is None or not is_digits((text.partition(":")[2] + " ")[:2]):
        return None
    return (-seconds if text[0] == "-" else seconds) / 86400


def offset_of(text: str) -> Optional[int]:
    """In seconds, that of a time zone: 5:30, 0530 or 5. RFC 3339 allows up to 23:59."""
    hours, colon, minutes = text.partition(":")
    if not colon:
        hours, minutes = (text[:-2], text[-2:]) if len(text) > 2 else (text, "00")
    if not is_digits(hours) or not is_digits(minutes) or len(hours) > 2 or len(minutes) != 2:
        return None
    return 3600 * int(hours) + 60 * int(minutes) if int(hours) < 24 and int(minutes) < 60 else None


def parse_date(text: str, order: str, century: int = 1969) -> Optional[float]:
    """The day number that a text is, or None if it is no date, or could be two. Two digits stand
    for one of the hundred years from `century` on.
    """
    text = plainly(text)
    if ":" not in text:
        return date_in(text, order, century)
    date = text.partition(":")[0].rstrip("0123456789")
    if date[-1:] not in (" ", "t"):
        return None
    time = text[len(date) :].replace(" ", "").replace("\u2212", "-")
    sign = "-" if "-" in time else "+"
    time, has_offset, offset = time.partition(sign)
    for zone in ("z", "utc", "gmt"):
        time = time[: -len(zone)] if time.endswith(zone) else time
    day, seconds = date_in(date[:-1].strip(), order, century), seconds_of(time, "h:m")
    ahead = offset_of(offset) if has_offset else 0
    if day is None or seconds is None or ahead is None or seconds >= 86401:
        return None
    return day + (seconds - int(sign + "1") * ahead) / 86400
