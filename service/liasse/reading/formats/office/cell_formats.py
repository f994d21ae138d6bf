"""An Excel cell's value as its number format shows it. Dates are ISO, and decimals take a point."""

import re
from datetime import date, datetime, time
from decimal import ROUND_HALF_UP, Context, Decimal

_SYMBOL = re.compile(r"\[\$([^\]-]*)[^\]]*\]")
_TOKEN = re.compile(r'"[^"]*"|\\.|[_*].|\[[^\]]*\]|.')
_DIGITS = frozenset("0#?")
_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)


def shown(value: object, number_format: str) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case datetime():
            return value.isoformat(" ", "minutes").removesuffix(" 00:00")
        case date() | time():
            return value.isoformat()
        case int() | float():
            return _number(Decimal(f"{value:.15g}"), number_format)
    return "" if number_format == ";;;" else " ".join(str(value).split())


def _number(value: Decimal, number_format: str) -> str:
    sections = number_format.split(";")
    tokens = _TOKEN.findall(_SYMBOL.sub(r'"\1"', sections[0]))
    places = [index for index, token in enumerate(tokens) if token in _DIGITS]
    if not sections[0] and len(sections) > 1:
        return ""
    if not places or not value.is_finite() or {"E", "e", "/"} & {*tokens[places[0] : places[-1]]}:
        return f"{value:f}"
    before, pattern, after = (
        tokens[: places[0]],
        tokens[places[0] : places[-1] + 1],
        tokens[places[-1] + 1 :],
    )
    units, _, decimals = "".join(t for t in pattern if t in _DIGITS or t == ".").partition(".")
    value *= 100 if "%" in tokens else 1
    rounded = abs(value).quantize(Decimal(10) ** -len(decimals), context=_ROUNDING)
    whole, _, fraction = f"{rounded:f}".partition(".")
    fraction = fraction.rstrip("0").ljust(decimals.count("0"), "0")
    figure = f"{whole.zfill(len(units.lstrip('#?')))}.{fraction}".rstrip(".")
    # A negative number always has its sign, where Excel may show it only by a colour.
    sign = "-" if value < 0 and rounded else ""
    return f"{sign}{_literal(before).lstrip()}{figure}{_literal(after).rstrip()}"


def _literal(tokens: list[str]) -> str:
    shown_tokens = (token for token in tokens if token[0] not in "_*[,.")
    return "".join(token.strip('"').removeprefix("\\") for token in shown_tokens)
