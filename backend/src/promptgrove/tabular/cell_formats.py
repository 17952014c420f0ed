"""A workbook's values as a person sees them."""

import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal

_LITERAL = r'(?:"[^"]*"|\\.|[_*].|\[[^]]*\]|[-+$€£¥ ()%])'
_NUMBER_FORMAT = re.compile(
    rf"(?P<before>{_LITERAL}*)(?P<whole>[#0](?:(?:,|\\?[- ])?[#0])*)"
    rf"(?:\.(?P<fixed>0*)(?P<optional>#*))?(?P<after>{_LITERAL}*)"
)
_MAX_FORMAT_CHARACTERS = 255
_ROUNDING = Context(prec=1000, rounding=ROUND_HALF_UP)


def shown(value: object, number_format: str) -> str:
    """Dates come in ISO form, since Excel shows them by the locale of whoever opens the file."""
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, int | float):
        return _number(value, number_format)
    if isinstance(value, datetime):
        if value.time() == time() and "h" not in number_format.lower():
            return value.date().isoformat()
        return f"{value.date().isoformat()} {_time(value.time(), number_format)}"
    if isinstance(value, time):
        return _time(value, number_format)
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
        sign = "-" if value < timedelta() else ""
        return f"{sign}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return value.isoformat() if isinstance(value, date) else str(value)


def _time(value: time, number_format: str) -> str:
    has_seconds = value.second or "ss" in number_format.lower()
    return value.isoformat("seconds" if has_seconds else "minutes")


def _number(value: float, number_format: str) -> str:
    # Excel keeps 15 digits, which is why it shows 0.1 + 0.2 as 0.3.
    number = Decimal(value if isinstance(value, int) else f"{value:.15g}")
    sections = number_format[:_MAX_FORMAT_CHARACTERS].split(";")
    own_sign = number < 0 and len(sections) > 1
    parts = _NUMBER_FORMAT.fullmatch(sections[own_sign])
    if parts is None or not number.is_finite() or re.search(r"\[[<>=]", number_format):
        return f"{number:f}" if abs(number.adjusted()) < 21 else f"{number:E}"

    if "%" in re.sub(r'"[^"]*"|\\.', "", parts["before"] + parts["after"]):
        number *= 100
    fixed, optional = len(parts["fixed"] or ""), len(parts["optional"] or "")
    rounded = _ROUNDING.quantize(abs(number), Decimal(1).scaleb(-fixed - optional))
    whole, _, decimals = f"{rounded:f}".partition(".")
    decimals = decimals.rstrip("0").ljust(fixed, "0")
    digits = _whole_part(whole, parts["whole"]) + (f".{decimals}" if decimals else "")
    before, after = _literal(parts["before"]), _literal(parts["after"])
    # A negative section that only turns the number red would lose its sign as text.
    signed = own_sign and any(mark in before + after for mark in "-(")
    return f"{'-' if number < 0 and not signed else ''}{before}{digits}{after}".strip()


def _whole_part(digits: str, mask: str) -> str:
    if "," in mask:
        return f"{int(digits):,}"
    digits = digits.zfill(mask.count("0"))
    # Postal codes and phone numbers: 00000-0000 is filled in from the right.
    groups = []
    for piece in reversed(re.split(r"\\?([- ])", mask)[1:]):
        if piece in "- ":
            groups.append(piece)
        else:
            groups.append(digits[-len(piece) :])
            digits = digits[: -len(piece)]
    return digits + "".join(reversed(groups))


def _literal(text: str) -> str:
    """Keeps quoted text and currency signs; drops colours and padding."""
    pattern = r'"([^"]*)"|\\(.)|\[\$([^]-]*)[^]]*\]|[_*].|\[[^]]*\]'
    return re.sub(pattern, lambda match: "".join(match.groups("")), text)
