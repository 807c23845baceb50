"""The equations of a regression course, one function each, a file for each topic.

Read the files in the order of `TOPICS`. A parameter's name is the quantity that it stands for:
either another formula, or one of the givens in `givens.py`.
"""

from importlib import import_module

from linreg.formulas.givens import GIVENS
from linreg.formulas.registry import FORMS, Formula

TOPICS = {
    "least_squares": "Least squares",
    "likelihood": "Maximum likelihood",
    "residuals": "Fitted values and residuals",
    "sampling": "Sampling distributions",
    "coefficients": "Inference for coefficients",
    "prediction": "Mean response and prediction",
    "simultaneous": "Simultaneous inference",
    "anova": "Analysis of variance",
    "origin": "Models without an intercept",
    "hypotheses": "The general linear hypothesis",
    "extra_sums": "Extra sums of squares",
    "factors": "Factors and pieces",
    "correlation": "Correlation and simple regression",
    "diagnostics": "Diagnostics",
    "selection": "Choosing a model",
}
_unread = list(TOPICS)

__all__ = ["GIVENS", "TOPICS", "Formula", "every_formula", "forms"]


def forms(quantity: str) -> list[Formula]:
    """The definition of a quantity, then its other forms. A given has none.

    >>> [form.name for form in forms("MSR")]
    ['MSR']
    """
    while quantity not in FORMS and quantity not in GIVENS and _unread:
        import_module(f"linreg.formulas.{_unread.pop(0)}")  # a command loads only what it needs
    return FORMS.get(quantity, [])


def every_formula() -> list[Formula]:
    """All definitions and other forms, in the order of the course.

    >>> every_formula()[0].name
    'S'
    """
    forms("")
    order = list(TOPICS)
    return sorted((f for group in FORMS.values() for f in group), key=lambda f: f.place(order))
