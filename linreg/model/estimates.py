"""What tests and intervals start from, whether raw data or an exam's summary figures gave it."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from linreg.algebra import exact
from linreg.errors import LinregError, ModelError, suggestion
from linreg.formulas.sheet import Known, Sheet
from linreg.notation.words import split
from linreg.render.style import subscript

Level = float | Fraction | str


class Estimates(NamedTuple):
    """A sheet that can find b and its spread, and the names of the coefficients.

    `obstacle` says why there is no inference, if there is none. `known` holds what is worked out
    already for an interval or a point, by its name.
    """

    sheet: Sheet
    names: Sequence[str]
    intercept: bool = True
    title: str = "the model"
    response: str = "y"
    exact: bool = True
    obstacle: str = ""
    notes: Sequence[str] = ()
    known: Mapping[str, Mapping[str, Known]] = {}

    def beta(self, j: int) -> str:
        """The symbol of coefficient j. β₁ is the first slope, with or without an intercept.

        >>> Estimates(Sheet({}), ["x"], intercept=False).beta(0)
        'β₁'
        """
        return "β" + subscript(j + (not self.intercept))

    def position(self, name: str) -> int:
        """Which coefficient a name means: as printed, in another case, or as beta1, beta2, ...

        >>> estimates = Estimates(Sheet({}), ["(Intercept)", "income"])
        >>> estimates.position("Income"), estimates.position("β₀")
        (1, 0)
        """
        for spelling in (str, _loosely):
            found = [j for j, own in enumerate(self.names) if spelling(own) == spelling(name)]
            if len(found) == 1:
                return found[0]
        word = "".join(split(name.strip()) or [])
        digits = word.removeprefix("beta").removeprefix("b")
        if digits.isdecimal() and digits != word:
            j = int(digits) - (not self.intercept)
            if 0 <= j < len(self.names):
                return j
            first, last = (int(not self.intercept) + j for j in (0, len(self.names) - 1))
            raise ModelError(f"There is no {word}: the coefficients are beta{first} to beta{last}.")
        raise ModelError(f"There is no coefficient {name:.60}. {suggestion(name, self.names)}")

    def positions(self, names: Sequence[str] | str | None) -> list[int]:
        """The coefficients in a list or between commas, or all of them.

        >>> Estimates(Sheet({}), ["a", "poly(x, 2)1"]).positions("poly(x,2)1, a")
        [1, 0]
        """
        if names is None:
            return list(range(len(self.names)))
        found = [
            self.position(str(n))
            for n in (between_commas(names) if isinstance(names, str) else names)
        ]
        if not found or len(set(found)) < len(found):
            raise ModelError(f"Name each coefficient once, and at least one: {names!r:.80}.")
        return found


def between_commas(text: str, comma: str = ",") -> list[str]:
    """Text cut at the commas that are outside all brackets and backticks.

    >>> between_commas("x, pmax(x, 4), `a, b`")
    ['x', 'pmax(x, 4)', '`a, b`']
    """
    items, start, depth, quoted = [], 0, 0, False
    for i, c in enumerate(text + comma):
        quoted ^= c == "`"
        depth += 0 if quoted else (c in "([{") - (c in ")]}")
        if (c == comma and depth <= 0 and not quoted) or i == len(text):
            items.append(text[start:i].strip())
            start = i + 1
    return items


def as_level(level: Level) -> Fraction:
    """A confidence level, from 0.95 or "95%".

    >>> as_level("95%") == as_level(0.95)
    True
    """
    try:
        in_percent = isinstance(level, str) and level.strip().endswith("%")
        value = exact(str(level).strip()[:-1]) / 100 if in_percent else exact(level)
    except LinregError:
        value = Fraction(0)
    if not 0 < value < 1:
        raise ModelError(
            f"The level must lie between 0 and 1, as 0.95 or 95% do, not {level!s:.40}."
        )
    return value


def choice(given: str, choices: Sequence[str], what: str) -> str:
    """One of a list of words, in any case.

    >>> choice("Scheffé", ["none", "scheffe"], "adjust")
    'scheffe'
    """
    word = str(given).casefold().replace("é", "e").replace("_", "-")
    if word not in choices:
        raise ModelError(f"Unknown {what} {given!s:.40}. {suggestion(word, choices)}")
    return word


def _loosely(name: str) -> str:
    bare = name.casefold().replace(" ", "").replace("`", "")
    return "(intercept)" if bare == "intercept" else bare
