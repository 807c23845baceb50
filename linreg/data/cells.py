"""What a cell holds, and a column of numerals as exact numbers."""

import re
from collections.abc import Sequence
from decimal import Decimal

from linreg import limits
from linreg.algebra import Vector, exact
from linreg.algebra.integers import over_one_denominator

MISSING = frozenset({"", "NA", "NaN", "nan", "#N/A"})
MINUS_SIGNS = str.maketrans("−–", "--")
GAPS = " \u00a0\u202f\u2009'’"  # these part thousands under either decimal mark
PLAIN = str.maketrans("", "", "0123456789.-+eE\n ")


def _numeral(mark: str, thousands: str) -> str:
    whole = rf"[1-9][0-9]{{0,2}}(?:[{thousands}{GAPS}][0-9]{{3}})+|[0-9]+"
    return rf"[-+−–]?(?:(?:{whole})(?:[{mark}][0-9]*)?|[{mark}][0-9]+)(?:[eE][-+−]?[0-9]+)?"


NUMERALS = {".": _numeral(".", ","), ",": _numeral(",", ".")}


def is_number(cell: str, marks: str = ".,") -> bool:
    """Whether a cell is a number, under any of these decimal marks.

    >>> is_number("−1,5"), is_number("1,5", "."), is_number("1,234.5"), is_number("1O.5")
    (True, False, True, False)
    """
    cell = cell.strip()
    if "." in marks and cell.isascii() and cell.removeprefix("-").replace(".", "", 1).isdigit():
        return True
    could_be = cell[-1:].isdigit() or cell[-1:] in (".", ",")
    return could_be and any(re.fullmatch(NUMERALS[mark], cell) for mark in marks)


def is_amount(cell: str) -> bool:
    """Whether a cell is a number, perhaps with a currency sign or a percent sign.

    >>> is_amount("-$1,200"), is_amount("12 %"), is_amount("3+")
    (True, True, False)
    """
    return is_number(cell.lstrip("-(").strip("$€£¥₹%) \u00a0"))


def joined(cells: Sequence[str]) -> str:
    r"""Cells, one to a line.

    >>> joined(["1", "two\nlines"])
    '1\ntwo lines'
    """
    text = "\n".join(cells)
    if text.count("\n") >= len(cells):
        return "\n".join(cell.replace("\n", " ") for cell in cells)
    return text


def standard(text: str, mark: str) -> str:
    r"""Numerals rewritten with a decimal point, a plain minus and nothing between thousands.

    >>> standard("−1.234,5\n2", mark=",")
    '-1234.5\n2'
    """
    removed = dict.fromkeys(map(ord, GAPS + ".,".replace(mark, "")))
    return text.translate(MINUS_SIGNS | removed | {ord(mark): "."})


def numbers(text: str) -> tuple[Vector, bool] | None:
    r"""Standard numerals, one to a line, and whether any looks rounded. None if one is no numeral.

    A cell looks rounded if it is not whole and has 15 or more significant digits.

    >>> numbers("1.5\n-2\n1E3"), numbers("0.904761904761905")[1], numbers("1\nNA")
    (([1.5; -2; 1000], False), True, None)
    """
    if text.translate(PLAIN):
        return None
    cells = text.split("\n")
    try:
        floats = list(map(float, cells))
    except ValueError:
        return None
    places = 0
    while places < 15 and re.search(rf"\.[0-9]{{{places + 1}}}", text):
        places += 1
    scale = 10.0**places
    if places < 15 and "e" not in text.lower() and max(max(floats), -min(floats)) * scale < 1e14:
        # Up to 14 digits a float is within 0.1 of the whole number, so rounding recovers it.
        return Vector.over([round(x * scale) for x in floats], 10**places), False
    if max(map(len, cells)) > limits.CELL_DIGITS / 2 or re.search(r"[eE][-+]?[0-9]{3}", text):
        vector = Vector(map(exact, cells))  # which refuses what is past the limits
    else:
        vector = Vector.over(*over_one_denominator(Decimal(c).as_integer_ratio() for c in cells))
    return vector, any(len(cell) > 15 and _looks_rounded(Decimal(cell)) for cell in cells)


def _looks_rounded(number: Decimal) -> bool:
    digits = "".join(map(str, number.as_tuple().digits)).rstrip("0")
    return len(digits) >= 15 and number != number.to_integral_value()
