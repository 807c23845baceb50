"""The functions that a model may call, their arguments, and the columns that a variable uses."""

import math
from fractions import Fraction

from linreg.data.numeric import constant
from linreg.data.table import Table
from linreg.errors import NotationError, suggestion
from linreg.notation import Expr, name
from linreg.notation.parser import caret
from linreg.notation.rformula import deparse

IRRATIONAL = {
    f.__name__: f for f in (math.log2, math.log10, math.exp, math.sqrt, math.sin, math.cos)
}
IRRATIONAL["log"] = math.log
CONSTANTS = {"pi": constant(math.pi)._replace(rounded=True)}
CONSTANTS |= {"FALSE": constant(Fraction(0)), "TRUE": constant(Fraction(1))}

# What may follow each function's first argument, in R's order and by R's names.
OPTIONS: dict[str, list[str]] = {function: [] for function in IRRATIONAL}
OPTIONS |= {"I": [], "abs": [], "mean": [], "sd": [], "factor": [], "pmax": [], "pmin": []}
OPTIONS |= {"scale": ["center", "scale"], "poly": ["degree", "raw"]}
OPTIONS |= {"relevel": ["ref"], "C": ["contr"]}
SWITCHES = ("center", "scale", "raw")


def arguments(call: Expr) -> list[Expr]:
    """The arguments of a call that are data, and not options.

    >>> from linreg.notation.rformula import parse_model
    >>> arguments(parse_model("y ~ C(g, sum)").args[1])
    [g]
    """
    return list(call.args if call.text in ("pmax", "pmin") else call.args[:1])


def option(call: Expr, wanted: str) -> str:
    """The text of an option, given by name or by position, or "".

    >>> from linreg.notation.rformula import parse_model
    >>> poly = parse_model("y ~ poly(x, 2, raw=T)").args[1]
    >>> option(poly, "degree"), option(poly, "raw")
    ('2', 'TRUE')
    """
    value = _options(call).get(wanted)
    if value is None:
        return ""
    text = str(value.value) if value.op == "number" else value.text
    return {"T": "TRUE", "F": "FALSE"}.get(text, text.upper()) if wanted in SWITCHES else text


def columns_in(variable: Expr) -> list[str]:
    """The columns that a variable uses.

    >>> from linreg.notation.rformula import parse_model
    >>> columns_in(parse_model("y ~ C(g, sum)").args[1])
    ['g']
    """
    parts = arguments(variable) if variable.op == "call" else variable.args
    inside = [column for part in parts for column in columns_in(part)]
    return [variable.text] if variable.op == "name" else list(dict.fromkeys(inside))


def resolved(variable: Expr, table: Table, text: str) -> Expr:
    """A variable with its calls checked and its columns spelled as the table spells them.

    >>> resolved(name("income"), Table(["Income"], ["1"]), "income")
    Income
    """
    if variable.op == "name":
        if variable.text in CONSTANTS and variable.text not in table:
            return Expr("constant", text=variable.text)
        return name(table.column(variable.text).name)
    if variable.op == "call" and (fault := _fault(variable)):
        raise NotationError(caret(fault, text, variable.at))
    data = arguments(variable) if variable.op == "call" else variable.args
    parts = [*(resolved(part, table, text) for part in data), *variable.args[len(data) :]]
    return Expr(variable.op, *parts, text=variable.text, at=variable.at)


def _options(call: Expr) -> dict[str, Expr]:
    rest = call.args[len(arguments(call)) :]
    named = {arg.args[0].text: arg.args[1] for arg in rest if arg.op == "="}
    places = [option for option in OPTIONS[call.text] if option not in named] + ["?"] * len(rest)
    return named | dict(zip(places, (arg for arg in rest if arg.op != "=")))


def _fault(call: Expr) -> str:
    function = call.text
    if function not in OPTIONS:
        return f"Unknown function {function:.60}. {suggestion(function, OPTIONS)}"
    given = _options(call)
    usage = f"Write {function}({', '.join(['x', *(f'{key}=...' for key in OPTIONS[function])])})."
    if not call.args or given.keys() - OPTIONS[function] or (function == "relevel" and not given):
        return f"{deparse(call)} has the wrong arguments. {usage}"
    for key, value in given.items():
        if value.args or (key in SWITCHES and option(call, key) not in ("TRUE", "FALSE")):
            allowed = "TRUE or FALSE" if key in SWITCHES else "one word or number"
            return f"In {deparse(call)}, {key} must be {allowed}."
    return ""
