"""The decorators that list a function as a formula. They return it unchanged."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar

from linreg.notation import Expr, name

Function = TypeVar("Function", bound=Callable[..., Any])

# What a formula may need, beyond a design of full rank and uncorrelated errors of one variance.
INTERCEPT = "an intercept"
NORMAL = "normal errors"
ONE_PREDICTOR = "one predictor and an intercept"
ONE_COEFFICIENT = "a reduced model that drops coefficient j alone"


class Formula:
    """One way to compute a quantity. Its docstring opens with `Name in words: the reason.`

    >>> from linreg.formulas import forms
    >>> MSE = forms("MSE")[0]
    >>> MSE.title, MSE.inputs, MSE.expression
    ('Mean square error', ('SSE', 'n', 'p'), (/ SSE (- n p)))
    """

    def __init__(
        self,
        function: Callable[..., Any],
        quantity: str,
        symbols: tuple[str, str] = ("", ""),
        needs: str = "",
        law: str = "",
    ) -> None:
        self.function, self.name, self.quantity = function, function.__name__, quantity
        self.symbols, self.needs, self.law = symbols, needs, law
        self.inputs = function.__code__.co_varnames[: function.__code__.co_argcount]
        self.topic = function.__module__.rpartition(".")[2]

    @cached_property
    def expression(self) -> Expr:
        """What the function returns when each input is its own symbol."""
        result: Expr = self.function(*map(name, self.inputs))
        return result

    @property
    def title(self) -> str:
        """The quantity's name in words."""
        return self._summary.partition(": ")[0]

    @property
    def reason(self) -> str:
        """Why the formula is what it is."""
        return self._summary.partition(": ")[2]

    @cached_property
    def _summary(self) -> str:
        return " ".join((self.function.__doc__ or self.name).partition("\n\n")[0].split())

    def place(self, topics: list[str]) -> tuple[int, int]:
        """Where it stands in the source, given the order of the files."""
        return topics.index(self.topic), self.function.__code__.co_firstlineno


FORMS: dict[str, list[Formula]] = {}


def formula(
    hat: str = "", kutner: str | None = None, needs: str = "", law: str = ""
) -> Callable[[Function], Function]:
    """Define the quantity that has the function's name.

    `hat` and `kutner` are its symbols in the two notations. With no symbol it is written out
    wherever it appears, as X′X is. `law` is its sampling distribution.

    >>> from linreg.formulas import forms
    >>> forms("SST")[0].symbols
    ('SST', 'SSTO')
    """

    def register(function: Function) -> Function:
        symbols = hat, hat if kutner is None else kutner
        FORMS[function.__name__] = [Formula(function, function.__name__, symbols, needs, law)]
        return function

    return register


def also(definition: Callable[..., Any], needs: str = "") -> Callable[[Function], Function]:
    """Give another form of a quantity. The tests compare each with the definition.

    >>> from linreg.formulas import forms
    >>> [form.name for form in forms("SSE")][:3]
    ['SSE', 'SSE_from_H', 'SSE_from_sums']
    """

    def register(function: Function) -> Function:
        first = FORMS[definition.__name__][0]
        FORMS[first.quantity].append(Formula(function, first.quantity, first.symbols, needs))
        return function

    return register
