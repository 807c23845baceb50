"""The value of a continued fraction."""

from collections.abc import Iterable


def continued_fraction(q0: float, terms: Iterable[tuple[float, float]]) -> float:
    """q₀ + p₁/(q₁ + p₂/(q₂ + …)) from the pairs (pₘ, qₘ), taken until it stops changing.

    >>> from itertools import repeat
    >>> round(continued_fraction(1, repeat((1, 2))), 12)  # √2
    1.414213562373
    """
    # Cut after m terms it is Aₘ/Bₘ, where Aₘ = qₘAₘ₋₁ + pₘAₘ₋₂ and likewise Bₘ. Those overflow,
    # so carry only the ratios C = Aₘ/Aₘ₋₁ and D = Bₘ₋₁/Bₘ (Lentz's method).
    value, C, D = q0, q0, 0.0
    for p, q in terms:
        C = q + p / C
        D = 1.0 / (q + p * D)
        change = C * D
        value *= change
        if abs(change - 1.0) < 5e-16:
            break
    return value
