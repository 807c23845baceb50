"""What else would settle a question that the givens leave open."""

from collections.abc import Collection, Sequence

from linreg.exam.solver.deduction import Deduction, Network
from linreg.exam.solver.equations import Equation
from linreg.exam.solver.quantities import KINDS, Quantity
from linreg.exam.solver.working import Writer
from linreg.render import Style

MOST_OFFERED = 4
MOST_TRIED = 40
RAW = ("X", "y")  # these settle nearly anything, so they are offered last


def explanation(deduction: Deduction, what: str, wanted: Sequence[Quantity]) -> str:
    """Why some quantities do not follow, and what to give so that they do."""
    network, known = deduction.network, deduction.known.keys()
    layout = network.layout
    for quantity in wanted:
        if quantity in deduction.doubts:
            return f"{what if len(wanted) == 1 else _text(network, quantity)} {deduction.doubts[quantity]}."
    note = f"The givens do not determine {what}."
    for quantity, doubt in deduction.doubts.items():
        if quantity not in known and _follow(network, known, [quantity], wanted):
            return f"{note} It needs {_text(network, quantity)}, which {doubt}."
    order = list(KINDS)
    offers = [q for q in network.using if KINDS[q.kind].typed and q not in known and _is_plain(q)]
    offers = sorted(
        set(offers) - set(wanted), key=lambda q: (q.kind in RAW, order.index(q.kind), q.of)
    )
    offers = offers[:MOST_TRIED]
    if singles := [q for q in offers if _follow(network, known, [q], wanted)]:
        return f"{note} {_listed([*map(layout.typed, singles[:MOST_OFFERED])], 'or', 'Any of ')} would settle it."
    if _follow(network, known, offers, wanted):
        for quantity in reversed(list(offers)):
            fewer = [q for q in offers if q != quantity]
            offers = fewer if _follow(network, known, fewer, wanted) else offers
        return (
            f"{note} {_listed([*map(layout.typed, offers)], 'and', 'Together, ')} would settle it."
        )
    if layout.predictors is None or layout.assumed:
        return f"{note} Give p, so that it is known which predictors the model has."
    return f"{note} The data, as X and y, would settle it."


def _text(network: Network, quantity: Quantity) -> str:
    return Writer(network.layout, Style()).text(quantity)


def _is_plain(quantity: Quantity) -> bool:
    """Whether a problem can name it: it is no part of a matrix, nor of one test or point."""
    return not quantity.of or not (
        quantity.is_array or KINDS[quantity.kind].subject == "label" or quantity.kind == "p"
    )


def _listed(words: Sequence[str], last: str, opening: str) -> str:
    if len(words) == 1:
        return f"Giving {words[0]}"
    return f"{opening}{', '.join(words[:-1])} {last} {words[-1]}"


def _follow(
    network: Network,
    known: Collection[Quantity],
    more: Sequence[Quantity],
    wanted: Sequence[Quantity],
) -> bool:
    """Whether a few more givens would lead to all that is wanted, whatever their values."""
    have, new = {*known, *more}, list(more)
    while new and not have.issuperset(wanted):
        for equation in network.woken_by(new.pop()):
            unknowns = [q for q in equation.quantities if q not in have]
            if len(unknowns) == 1 and _gives(network, equation, unknowns[0], have):
                have.add(unknowns[0])
                new.append(unknowns[0])
    return have.issuperset(wanted)


def _gives(network: Network, equation: Equation, unknown: Quantity, have: set[Quantity]) -> bool:
    if unknown == equation.left:
        return True
    form = equation.solved_for(unknown)
    signed = unknown.range.low >= 0 or not have.isdisjoint(network.kin.get(unknown, ()))
    return form is not None and (signed or not form.loses_sign)
