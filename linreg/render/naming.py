"""The symbol of a quantity on its own sheet."""

from linreg.formulas.sheet import Known
from linreg.notation import Expr, name, number
from linreg.render.spelling import in_notation, spelled
from linreg.render.style import Style, subscript
from linreg.render.symbols import symbol


def symbol_of(known: Known, style: Style) -> Expr:
    """The symbol of a quantity on its sheet, where j has a value and a model may have a name.

    >>> from linreg.formulas.sheet import Sheet
    >>> symbol_of(Sheet({"b_j": 13, "j": 2}).find("b_j"), Style()).text
    'β̂₂'
    """
    sheet = known.sheet
    if own := sheet.symbols.get(known.quantity):
        return symbol(own if isinstance(own, str) else style.pick(*own))
    if known.formula and not style.symbol(known.quantity):
        inputs = zip(known.formula.inputs, known.inputs)
        symbols = {name(key): symbol_of(each, style) for key, each in inputs}
        return in_notation(known.formula.expression, style).replace(symbols.get)
    if known.quantity == "j":
        return number(known.value + first_index(known))
    written = spelled(known.quantity, style)
    if "j" in sheet and written.op == "symbol":
        index = subscript(sheet["j"] + first_index(known))
        return symbol(written.text.replace(style.pick("ⱼ", "ₖ"), index))
    return written


def first_index(known: Known) -> int:
    """The subscript of the first coefficient: 0, or 1 in a model with no intercept.

    >>> from linreg.formulas.sheet import Sheet
    >>> first_index(Sheet({"n": 9}).find("n"))
    0
    """
    return int(known.sheet["first"]) if "first" in known.sheet else 0
