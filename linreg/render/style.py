"""The reader's choices: a notation, and how numbers are written."""

from decimal import Decimal
from fractions import Fraction

from linreg import limits
from linreg.algebra import Real, significant
from linreg.errors import LinregError, suggestion
from linreg.formulas import GIVENS, forms

NOTATIONS = ("hat", "kutner")
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Style:
    """`digits` are significant digits. `fractions` writes exact values as p/q.

    >>> Style().number(Fraction(5, 6)), Style(fractions=True).number(Fraction(5, 6))
    ('0.83333', '5/6')
    """

    def __init__(self, notation: str = "hat", digits: int = 5, fractions: bool = False) -> None:
        if notation not in NOTATIONS:
            raise LinregError(f"Unknown notation {notation}. {suggestion(notation, NOTATIONS)}")
        if not 1 <= digits <= limits.SHOWN_DIGITS:
            raise LinregError(f"digits must be from 1 to {limits.SHOWN_DIGITS}, not {digits}.")
        self.notation, self.digits, self.fractions = notation, digits, fractions

    def pick(self, hat: str, kutner: str) -> str:
        """Whichever of two spellings belongs to this notation.

        >>> Style("kutner").pick("SST", "SSTO")
        'SSTO'
        """
        return hat if self.notation == "hat" else kutner

    def symbol(self, quantity: str) -> str:
        """The symbol of a quantity, or "" if it is written out.

        >>> Style().symbol("MSE"), Style("kutner").symbol("MSE")
        ('σ̂²', 'MSE')
        """
        if quantity in GIVENS:
            return self.pick(GIVENS[quantity].hat, GIVENS[quantity].kutner)
        return self.pick(*forms(quantity)[0].symbols)

    def number(self, x: Real | None, digits: int | None = None) -> str:
        """A number. What is undefined is a dash.

        >>> Style(digits=3).number(197.85), Style().number(None)
        ('198', '–')
        """
        if x is None:
            return "–"
        if isinstance(x, int) or (self.fractions and isinstance(x, Fraction)):
            return fraction(x)
        return significant(x, digits or self.digits).replace("inf", "∞")

    def p_value(self, p: float | None) -> str:
        """A p-value, which is never written as 0.

        >>> Style().p_value(0.0072469), Style().p_value(0.0)
        ('0.007247', '< 1e-300')
        """
        if p is not None and p < 1e-300:
            return "< 1e-300"
        return self.number(p, max(self.digits - 1, 1))


def fraction(x: Fraction | int) -> str:
    """An exact number as p/q, however long.

    >>> fraction(Fraction(-5, 6)), fraction(3)
    ('-5/6', '3')
    """
    top, bottom = (f"{Decimal(part):f}" for part in x.as_integer_ratio())
    return top if bottom == "1" else f"{top}/{bottom}"


def percent(level: Fraction) -> str:
    """A level as a percentage.

    >>> percent(Fraction(975, 1000))
    '97.5%'
    """
    places = 15 if 10**15 % level.denominator == 0 else 5
    return significant(100 * level, places) + "%"


def subscript(*indices: int) -> str:
    """Indices as a subscript.

    >>> "β" + subscript(12), "l" + subscript(2, 0), "l" + subscript(12, 3)
    ('β₁₂', 'l₂₀', 'l₁₂,₃')
    """
    return ("," if max(indices) > 9 else "").join(map(str, indices)).translate(SUBSCRIPTS)


def counted(count: int, noun: str) -> str:
    """A count and its noun.

    >>> counted(1, "row"), counted(1200, "row")
    ('1 row', '1,200 rows')
    """
    return f"{count:,} {noun}{'s' * (count != 1)}"
