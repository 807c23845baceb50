"""A sheet of known quantities, which finds a route to what is asked and records its steps."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from linreg.errors import LimitError, ModelError
from linreg.formulas import forms
from linreg.formulas.registry import NORMAL, Formula


class Known(NamedTuple):
    """A quantity's value on a sheet. Unless given, it is a step: a formula and its inputs."""

    quantity: str
    value: Any
    sheet: Sheet
    formula: Formula | None = None
    inputs: tuple[Known, ...] = ()


class Sheet:
    """Givens, and all that has been worked out from them.

    `holds` are the conditions that the model meets. `prefer` names the forms to try before a
    definition. `roles` lets one quantity stand in for another, such as B for the multiplier.
    `symbols` renames quantities for display, and `about` says what the sheet is for.

    >>> from fractions import Fraction
    >>> sheet = Sheet({"SSE": Fraction(45), "n": 9, "p": 4})
    >>> sheet["sigma_hat"], [step.quantity for step in steps([sheet.find("sigma_hat")])]
    (3, ['MSE', 'sigma_hat'])
    """

    def __init__(
        self,
        givens: Mapping[str, Any],
        holds: Collection[str] = (),
        prefer: Collection[str] = (),
        roles: Mapping[str, str] = {},
        symbols: Mapping[str, str | tuple[str, str]] = {},
        about: str = "",
        parent: Sheet | None = None,
    ) -> None:
        self.holds, self.prefer = {"", NORMAL, *holds}, prefer
        self.roles, self.symbols, self.about, self.parent = roles, symbols, about, parent
        self.depth: int = parent.depth + 1 if parent else 0
        self.own_roles = dict(roles.items() - parent.roles.items()) if parent else roles
        self.known = {
            name: value if isinstance(value, Known) else Known(name, value, self)
            for name, value in givens.items()
        }

    def given(
        self,
        about: str = "",
        roles: Mapping[str, str] = {},
        symbols: Mapping[str, str | tuple[str, str]] = {},
        **givens: Any,
    ) -> Sheet:
        """A sheet for one question, with more givens. What it can share, it leaves on this one.

        A given may be a `Known` from another sheet, which brings its steps along.

        >>> from linreg.algebra import Vector
        >>> Sheet({"b": Vector([5, 7])}).given(j=1)["b_j"]
        7
        """
        roles = {**self.roles, **roles}
        return Sheet(givens, self.holds, self.prefer, roles, symbols, about, parent=self)

    def __getitem__(self, quantity: str) -> Any:
        return self.find(quantity).value

    def __contains__(self, quantity: str) -> bool:
        return self._reaches(quantity, frozenset())

    def find(self, quantity: str) -> Known:
        """A quantity, worked out if need be by the first form whose inputs can be found.

        >>> Sheet({"n": 9, "p": 4}).find("df_error").formula.name
        'df_error'
        """
        return self._find(quantity, frozenset())

    def apply(self, formula: Formula, waiting: frozenset[str] = frozenset()) -> Known:
        """The step that one chosen form takes here.

        >>> Sheet({"n": 9, "p": 4}).apply(forms("df_error")[0]).value
        5
        """
        inputs = tuple(self._find(name, waiting) for name in formula.inputs)
        try:
            value = formula.function(*(known.value for known in inputs))
        except OverflowError:
            raise LimitError(
                f"{formula.title} is beyond the range 1e-308 to 1e308. Change the data's units."
            ) from None
        # The step belongs to the outermost sheet that has all its inputs.
        home = self
        while home.parent and not any(map(home._supplies, formula.inputs)):
            home = home.parent
        return Known(formula.quantity, value, home, formula, inputs)

    def _supplies(self, name: str) -> bool:
        return name in self.own_roles or self._played_by(name) in self.known

    def _played_by(self, quantity: str) -> str:
        return self._played_by(self.roles[quantity]) if quantity in self.roles else quantity

    def _find(self, quantity: str, waiting: frozenset[str]) -> Known:
        quantity = self._played_by(quantity)
        if known := self._look_up(quantity):
            return known
        formula = self._route(quantity, waiting)
        if formula is None:
            raise ModelError(f"{quantity} does not follow from what is known.")
        step = self.apply(formula, waiting | {quantity})
        step.sheet.known[quantity] = step
        return step

    def _look_up(self, quantity: str) -> Known | None:
        sheet: Sheet | None = self
        while sheet and quantity not in sheet.known:
            sheet = sheet.parent
        return sheet.known[quantity] if sheet else None

    def _reaches(self, quantity: str, waiting: frozenset[str]) -> bool:
        quantity = self._played_by(quantity)
        return bool(self._look_up(quantity) or self._route(quantity, waiting))

    def _route(self, quantity: str, waiting: frozenset[str]) -> Formula | None:
        """The form to use. `waiting` are the quantities that need this one, and cannot serve it."""
        if quantity in waiting:
            return None
        waiting |= {quantity}
        definition, others = forms(quantity)[:1], forms(quantity)[1:]
        usable = [form for form in others if form.needs in self.holds]
        for form in [*(f for f in usable if f.name in self.prefer), *definition, *usable]:
            if all(self._reaches(name, waiting) for name in form.inputs):
                return form
        return None


def steps(goals: Iterable[Known], done: set[int] | None = None) -> list[Known]:
    """The steps that lead to the goals, each once and after those it uses. `done` are left out.

    >>> steps([Sheet({"n": 9}).find("n")])
    []
    """
    done = set() if done is None else done
    found = []
    for goal in goals:
        if goal.formula and id(goal) not in done:
            done.add(id(goal))
            found += [*steps(goal.inputs, done), goal]
    return found
