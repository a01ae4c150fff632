"""Dates as people write them. An export copies this, so it uses no regular expression.

A date's value is its day number, counted from 1970-01-01. A time adds a fraction of a day.

    >>> parse_date("1970-01-02T18:00", ""), parse_date("2 Jan 1970", "")
    (1.75, 1)
    >>> parse_date("02/01/70", "dmy")
    1
    >>> parse_date("02/01/1970", "") is None  # it could be the first of February
    True
"""

from collections.abc import Sequence
from typing import Optional

from .numerals import is_digits, without_sign
from .values import ORDINAL_OF_1970, SECONDS_A_DAY, SPACES

MONTHS = "january february march april may june july august september october november december"
WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"


def position_among(names: str, word: str) -> int:
    """The position, from 1, of the name that starts with this word of 3 letters or more; or 0."""
    positions = [i + 1 for i, name in enumerate(names.split()) if name.startswith(word)]
    return positions[0] if positions and len(word) >= 3 else 0


def day_number(year: int, month: int, day: int) -> Optional[int]:
    """The days since 1970-01-01, or None if there is no such date or its year is before 1000."""
    is_leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
    month_lengths = [31, 29 if is_leap else 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]
    if year < 1000 or not 1 <= month <= 12 or not 1 <= day <= month_lengths[month - 1]:
        return None
    past_years = year - 1
    leap_days = past_years // 4 - past_years // 100 + past_years // 400
    return 365 * past_years + leap_days + sum(month_lengths[: month - 1]) + day - ORDINAL_OF_1970


def day_number_of_fields(fields: Sequence[str], order: str, century: int) -> Optional[int]:
    """The day number of three fields in this order, such as "dmy", or None if they are no date."""
    year, month, day = [fields[order.index(letter)] for letter in "ymd"]
    if day[-2:] in ("st", "nd", "rd", "th"):
        day = day[:-2]
    if not (is_digits(year) and len(year) in (2, 4) and is_digits(day) and len(day) <= 2):
        return None
    full_year = int(year) if len(year) == 4 else century + (int(year) - century) % 100
    month_is_number = is_digits(month) and len(month) <= 2
    month_number = int(month) if month_is_number else position_among(MONTHS, month)
    return day_number(full_year, month_number, int(day))


def date_fields(text: str) -> list[str]:
    """The words and numbers of a date, without a weekday in front."""
    for mark in "-/.,":
        text = text.replace(mark, " ")
    fields = text.split()
    if len(fields) == 4 and position_among(WEEKDAYS, fields[0]):
        return fields[1:]
    return fields


def orders_to_try(text: str, fields: Sequence[str], order: str) -> list[str]:
    """The order that a date's three fields show; or else the given one; or else all that may be."""
    if len(fields[0]) == 4 and is_digits(fields[0]) and is_digits(fields[2]):
        return ["ymd"]
    if position_among(MONTHS, fields[0]):
        return ["mdy"]
    if position_among(MONTHS, fields[1]):
        return ["dmy"]
    if order:
        return [order]
    return ["dmy", "mdy", "ymd"] if "-" in text else ["dmy", "mdy"]


def parse_day(text: str, order: str, century: int) -> Optional[int]:
    """The day number of a date with no time, or None if it is no date, or could be two.

    With no `order`, 20210131 and 2021-01 are not taken for dates.
    """
    if order and len(text) == 8 and is_digits(text):
        text = text[:4] + "-" + text[4:6] + "-" + text[6:]
    elif order and len(text) == 7 and text.find("-") == 4:
        text += "-01"
    fields = date_fields(text)
    if len(fields) != 3:
        return None
    joined = "".join(fields)
    if is_digits(joined):  # then it needs one mark twice, and must not be a version, as 1.2.13 is
        marks = [mark for mark in "-/." if text.count(mark) == 2]
        if not marks or (marks != ["/"] and len(joined) < 6):
            return None
    orders = orders_to_try(text, fields, order)
    days = list({day_number_of_fields(fields, candidate, century) for candidate in orders} - {None})
    return days[0] if len(days) == 1 else None


def parse_seconds(text: str, order: str) -> Optional[float]:
    """The seconds in a duration or a time of day, such as 25:41.5 or 7:05pm; or else None.

    Two fields are hours and minutes if `order` is "h:m", and otherwise minutes and seconds.
    """
    am_or_pm = text[-2:] if text[-2:] in ("am", "pm") else ""
    clock, _, fraction = text[: len(text) - len(am_or_pm)].replace(",", ".").partition(".")
    fields = clock.split(":")
    if len(fields) not in (2, 3) or not all(map(is_digits, fields + [fraction + "0"])):
        return None
    if len(fields[0]) > 4 or any(len(field) > 2 or int(field) > 60 for field in fields[1:]):
        return None
    numbers = list(map(int, fields))
    if len(numbers) == 2:
        if (fraction and order == "h:m") or (am_or_pm and order != "h:m"):
            return None
        numbers = numbers + [0] if order == "h:m" else [0] + numbers
    hour, minute, second = numbers
    if am_or_pm:
        if hour > 12:
            return None
        hour = hour % 12 + (12 if am_or_pm == "pm" else 0)
    return 3600 * hour + 60 * minute + second + float("0." + fraction)


def normalise_date_text(text: str) -> str:
    """The text in small letters, with one kind of space; or "" if it is too long to be a date."""
    if len(text) >= 50:
        return ""
    text = text.lower().replace("a.m.", "am").replace("p.m.", "pm")
    is_ascii = max(text + " ") < "\x7f"
    return text if is_ascii else "".join([" " if c in SPACES else c for c in text])


def parse_time(text: str, order: str) -> Optional[float]:
    """A time with no date, in days, or None if the text is none. Minutes need two digits.

    >>> parse_time("6:00 PM", "h:m"), parse_time("-36:00", "h:m"), parse_time("16:9", "h:m")
    (0.75, -1.5, None)
    """
    text = normalise_date_text(text).replace(" ", "")
    seconds = parse_seconds(without_sign(text), order)
    after_colon = text.partition(":")[2]
    if seconds is None or len(after_colon) < 2 or not is_digits(after_colon[:2]):
        return None
    return (-seconds if text[0] == "-" else seconds) / SECONDS_A_DAY


def parse_zone_offset(text: str) -> Optional[int]:
    """The seconds in a time zone's offset (5:30, 0530 or 5), or None. RFC 3339 allows 23:59."""
    hours, colon, minutes = text.partition(":")
    if not colon:
        hours, minutes = (text[:-2], text[-2:]) if len(text) > 2 else (text, "00")
    if not is_digits(hours) or not is_digits(minutes) or len(hours) > 2 or len(minutes) != 2:
        return None
    return 3600 * int(hours) + 60 * int(minutes) if int(hours) < 24 and int(minutes) < 60 else None


def parse_date(text: str, order: str, century: int = 1969) -> Optional[float]:
    """The day number that a text is, or None if it is no date, or could be two.

    `order` is used only if the text shows none. Two digits stand for one of the hundred years
    from `century` on.
    """
    text = normalise_date_text(text)
    if ":" not in text:
        return parse_day(text, order, century)
    date = text.partition(":")[0].rstrip("0123456789")  # all that comes before the hour
    if date[-1:] not in (" ", "t"):
        return None
    time = text[len(date) :].replace(" ", "").replace("\u2212", "-")
    sign = "-" if "-" in time else "+"
    time, has_offset, offset_text = time.partition(sign)
    for zone in ("z", "utc", "gmt"):
        if time.endswith(zone):
            time = time[: -len(zone)]
    day = parse_day(date[:-1].strip(), order, century)
    seconds = parse_seconds(time, "h:m")
    offset = parse_zone_offset(offset_text) if has_offset else 0
    if day is None or seconds is None or offset is None:
        return None
    if seconds >= SECONDS_A_DAY + 1:  # a day may end in a leap second
        return None
    utc_seconds = seconds + offset if sign == "-" else seconds - offset
    return day + utc_seconds / SECONDS_A_DAY
