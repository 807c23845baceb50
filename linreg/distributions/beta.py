"""The incomplete beta function Iₓ(a, b) = ∫₀ˣ uᵃ⁻¹ (1 − u)ᵇ⁻¹ du / B(a, b).

With y = 1 − x, it is the kernel K = xᵃ yᵇ / B(a, b) divided by a continued fraction. That
converges quickly below the mean x₀ = a/(a + b); above it, use 1 − Iₓ(a, b) = I_y(b, a).
"""

from collections.abc import Iterator
from itertools import count
from math import exp, log, log1p

from linreg.distributions.continued_fraction import continued_fraction
from linreg.distributions.gamma import log_peak
from linreg.distributions.logarithms import Tails, log_complement, log_mixture


def incomplete_beta(a: float, b: float, s: float) -> Tails:
    """The logs of I, 1 − I and K = dI/ds at the x whose odds x/y are (a/b)·e^s.

    Given s, both x and y can be found in full, however near 1 the other is.

    >>> [round(exp(v), 6) for v in incomplete_beta(1, 1, log(3))[:3]]  # uniform, at x = 3/4
    [0.75, 0.25, 0.1875]
    """
    x0, y0 = a / (a + b), b / (a + b)
    log_x_ratio = -log_mixture(x0, y0, -s)  # x/x₀ = 1/(x₀ + y₀e⁻ˢ)
    log_y_ratio = -log_mixture(y0, x0, s)  # y/y₀ = 1/(y₀ + x₀eˢ)
    x, y = x0 * exp(log_x_ratio), y0 * exp(log_y_ratio)
    log_K = _log_peak(a, b) + a * log_x_ratio + b * log_y_ratio
    if x * (b + 1) < y * (a + 1):  # x < (a + 1)/(a + b + 2), which is near the mean
        log_I = log_K - log(_fraction(a, b, x, y))
        return Tails(log_I, log_complement(log_I), log_K, a * y - b * x)
    log_rest = log_K - log(_fraction(b, a, y, x))
    return Tails(log_complement(log_rest), log_rest, log_K, a * y - b * x)


def log_beta(a: float, b: float) -> float:
    """log B(a, b) = log(Γ(a)Γ(b)/Γ(a + b)), without subtracting large log-gammas.

    >>> round(exp(log_beta(2, 3)), 6)  # 1/12
    0.083333
    """
    return -a * log1p(b / a) - b * log1p(a / b) - _log_peak(a, b)


def _log_peak(a: float, b: float) -> float:
    # x₀ᵃ y₀ᵇ / B(a, b) = g(a) g(b) / g(a + b), where g(a) = aᵃ e⁻ᵃ / Γ(a) is never large.
    return log_peak(a) + log_peak(b) - log_peak(a + b)


def _fraction(a: float, b: float, x: float, y: float) -> float:
    # Integration by parts gives Iₓ(a, b) = K/a + Iₓ(a + 1, b). Repeating it gives a series,
    #     I = (K/a) [1 + (a + b)/(a + 1) x + (a + b)(a + b + 1)/((a + 1)(a + 2)) x² + …],
    # the hypergeometric ₂F₁(a + b, 1; a + 1; x). Gauss's continued fraction for that is
    #     K/I = a (1 + d₁/(1 + d₂/(1 + …))),
    #     d₂ₘ = m(b − m)x / ((a + 2m − 1)(a + 2m)),
    #     d₂ₘ₊₁ = −(a + m)(a + b + m)x / ((a + 2m)(a + 2m + 1)).
    # When a is large and x near 1, each 1 + d₂ₘ₊₁ cancels. So take two levels at a time,
    #     K/I = a ((1 + d₁) − d₁d₂/((1 + d₂ + d₃) − d₃d₄/((1 + d₄ + d₅) − …))),
    # multiply level m by a + 2m, and cancel on paper in terms of gap = (a + b)(x₀ − x).
    gap = a * y - b * x
    return continued_fraction(a * (gap + 1) / (a + 1), _terms(a, b, x, y, gap))


def _terms(a: float, b: float, x: float, y: float, gap: float) -> Iterator[tuple[float, float]]:
    for m in count(1.0):
        n = a + 2.0 * m
        even = m * (b - m) * x / (n - 1.0)  # n·d₂ₘ
        odd_before = (a + m - 1.0) * (a + b + m - 1.0) * x / (n - 1.0)  # −(n − 2)·d₂ₘ₋₁
        one_plus_odd = m + (a + m) * (gap + 1.0 + m * (1.0 + y)) / (n + 1.0)  # n(1 + d₂ₘ₊₁)
        yield odd_before * even, even + one_plus_odd
