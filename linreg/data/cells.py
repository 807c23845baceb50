"""What a cell holds, and a column of numerals as exact numbers."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Context, Decimal

from linreg import limits
from linreg.algebra import Vector, exact
from linreg.errors import LimitError

MISSING = frozenset({"", "NA", "NaN", "nan", "#N/A"})
BLANKS = frozenset({"n/a", "na", "null", ".", "?", "-"})  # not missing, but no sign of a factor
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


def composed(text: str) -> str:
    """Text with each accent typed in the same one of its two ways.

    >>> composed("e\u0301") == "\u00e9"
    True
    """
    return text if text.isascii() else unicodedata.normalize("NFC", text)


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
    try:
        if " " in text or "e" in text or "E" in text:
            text = "\n".join(map(_without_exponent, text.split("\n")))
        places = _decimal_places(text)
        # With the point moved, each is a whole number, which a float holds exactly below 1e15.
        moved = (text.replace("\n", f"e{places}\n") + f"e{places}").split("\n")
        if places < 15 and max(max(floats := list(map(float, moved))), -min(floats)) < 1e14:
            return Vector.over(list(map(float.__trunc__, floats)), 10**places), False
        cells = text.split("\n")
        for cell in cells if max(map(len, cells)) > limits.CELL_DIGITS else ():
            exact(Decimal(cell).normalize(Context(prec=len(cell))))  # refuses what is too long
        whole = list(map(int, map(Decimal, moved)))
    except LimitError:
        raise
    except (ValueError, ArithmeticError):
        return None
    rounded = any(len(cell) > 15 and _looks_rounded(Decimal(cell)) for cell in cells)
    return Vector.over(whole, 10**places), rounded


def _without_exponent(cell: str) -> str:
    if "e" not in cell and "E" not in cell:
        return cell.strip()
    return f"{Decimal(cell):f}" if exact(cell) else "0"


def _decimal_places(text: str) -> int:
    places = at = 0
    while longer := re.compile(rf"\.[0-9]{{{places + 1},}}").search(text, at):
        places, at = len(longer[0]) - 1, longer.end()
    return places


def _looks_rounded(number: Decimal) -> bool:
    digits = "".join(map(str, number.as_tuple().digits)).rstrip("0")
    return len(digits) >= 15 and number != number.to_integral_value()
