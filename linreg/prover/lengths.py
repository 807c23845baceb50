"""Pythagoras for several vectors: the source of most inequalities.

Take vectors v₁, v₂, ... in turn, and write each as a combination of the orthogonal parts of those
before it, plus an orthogonal part of its own. Their inner products then are LDL′, with D ≥ 0. For
1, Hy and y this says y′Hy = nȳ² + d₁ and y′y = nȳ² + d₁ + d₂, so that SSR = d₁ and SSE = d₂.
"""

from collections.abc import Collection, Iterator

from linreg.notation import name
from linreg.prover.forms import Form, Word, half, place
from linreg.prover.rewriting import ANY_SIGN, NOT_NEGATIVE, POSITIVE, Algebra, Signs, Variable
from linreg.prover.scalars import ZERO, Scalar, total, variables_of

Changes = list[tuple[int, Scalar]]  # variables, each with an equal value to put in its place
MOST_VECTORS = 8


def decompositions(algebra: Algebra, variables: Collection[int]) -> Iterator[Changes]:
    """Ways to write the inner products among these variables through orthogonal parts.

    >>> list(decompositions(Algebra(), []))
    []
    """
    words = sorted(set(_vectors(algebra, variables)), key=place)
    if not 2 <= len(words) <= MOST_VECTORS:
        return
    forms = [algebra.word(*word) for word in words]
    pairs = [(i, j) for i, u in enumerate(forms) for j, v in enumerate(forms) if u.rows == v.rows]
    inner = {(i, j): algebra.inner(forms[i], forms[j]) for i, j in pairs if j <= i}
    inner |= {(j, i): value for (i, j), value in inner.items()}

    def depth(i: int) -> tuple[int, bool]:
        """A projection of a vector comes before the vector. In a tie, a known length is first."""
        below = sum(not inner[i, j] - inner[j, j] for k, j in pairs if k == i)
        return below, any(algebra.variables[v].word for v in inner[i, i].variables)

    forward = sorted(range(len(forms)), key=depth)
    backward = sorted(forward[::-1], key=depth)
    for order in [forward, backward][: 1 + (forward != backward)]:
        changes: Changes = []
        for size in {form.rows for form in forms}:
            chosen = [i for i in order if forms[i].rows == size]
            gram = [[inner[i, j] for j in chosen] for i in chosen]
            _decompose(algebra, gram, [forms[i] for i in chosen], changes)
        yield changes


def _vectors(algebra: Algebra, variables: Collection[int]) -> list[Word]:
    """The vectors whose squared lengths occur, and those of known length that bear on them."""
    halves = [B for v in variables if (B := half(algebra.variables[v].word))]

    def bears(known: Word) -> bool:
        u = algebra.word(*known)
        products = [algebra.inner(u, algebra.word(*B)) for B in halves if B[0].rows == u.rows]
        return any(
            product
            and all(v in variables or not algebra.variables[v].word for v in product.variables)
            for product in products
        )

    return [*halves, *filter(bears, algebra.measured)]


def _decompose(
    algebra: Algebra, gram: list[list[Scalar]], vectors: list[Form], changes: Changes
) -> None:
    def changed(value: Scalar) -> Scalar:
        for number, replacement in changes:
            value = value.substitute(number, replacement)
        return value

    def name_it(product: Scalar, rest: Scalar, new: Scalar) -> bool:
        """Record that rest = new, by solving for a variable of the inner product."""
        for number in sorted(product.variables & rest.variables):
            parts = (rest - new).by_power(number)
            if algebra.variables[number].word and max(parts, default=0) == 1 and parts[1].constant:
                changes.append((number, -parts.get(0, ZERO) / parts[1]))
                return True
        return False

    def fresh(signs: Signs) -> Scalar:
        return algebra.variable(None, Variable(name("d"), signs))

    L: list[list[Scalar]] = []
    D: list[Scalar] = []
    for i, products in enumerate(gram):
        row: list[Scalar] = []
        for j in range(i):
            rest = changed(products[j]) - total(row[k] * L[j][k] * D[k] for k in range(j))
            weight = _quotient(algebra, rest, D[j])
            if weight is None:
                name_it(products[j], rest, (weight := fresh(ANY_SIGN)) * D[j])
            row.append(weight)
        rest = changed(products[i]) - total(row[k] * row[k] * D[k] for k in range(i))
        own = fresh(POSITIVE if _is_independent(algebra, vectors[: i + 1]) else NOT_NEGATIVE)
        D.append(own if name_it(products[i], rest, own) else rest)
        L.append(row)


def _quotient(algebra: Algebra, rest: Scalar, length: Scalar) -> Scalar | None:
    """rest/length, unless that divides by something that may be zero."""
    if not (rest and length):
        return ZERO
    quotient = rest / length
    for factor, k in quotient.factors.items():
        if k < 0 and rest.factors.get(factor, 0) >= 0:
            positive = all(algebra.variables[v].signs == POSITIVE for v in variables_of(factor))
            if not (positive and len(factor) == 1):
                return None
    return quotient


def _is_independent(algebra: Algebra, vectors: list[Form]) -> bool:
    """Whether the last vector is certainly not spanned by the others: it is alone, and not 0."""
    (first, *others) = vectors
    return not others and any(
        len(first.terms) == 1 and k.constant and all(letter.injective for letter in word)
        for word, k in first.terms.items()
    )
