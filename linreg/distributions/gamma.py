"""The incomplete gamma function P(a, x) = ∫₀ˣ uᵃ⁻¹ e⁻ᵘ du / Γ(a), and Q = 1 − P.

Each is the kernel K = xᵃ e⁻ˣ / Γ(a) times a factor of moderate size. A series gives P up to just
past the mean x = a, and a continued fraction gives Q beyond. So a far tail is never found by
subtracting from 1.
"""

from collections.abc import Iterator
from itertools import count
from math import exp, expm1, inf, lgamma, log, pi

from linreg.distributions.continued_fraction import continued_fraction
from linreg.distributions.logarithms import Tails, log_complement


def incomplete_gamma(a: float, s: float) -> Tails:
    """The logs of P, Q and K = dP/ds at x = a·e^s, that is, at e^s times the mean.

    >>> [round(exp(v), 6) for v in incomplete_gamma(1, log(2))[:3]]  # 1 − e⁻², e⁻², 2e⁻²
    [0.864665, 0.135335, 0.270671]
    """
    if s > 100:  # Q is below exp(−10⁴⁰)
        return Tails(0.0, -inf, -inf, -inf)
    x = a * exp(s)
    log_K = log_peak(a) - a * (expm1(s) - s)  # K(x)/K(a) = (x/a)ᵃ e⁻⁽ˣ⁻ᵃ⁾
    if x < a + 2:
        log_P = log_K + log(_series(a, x))
        return Tails(log_P, log_complement(log_P), log_K, a - x)
    log_Q = log_K - log(continued_fraction(x + 1 - a, _terms(a, x)))
    return Tails(log_complement(log_Q), log_Q, log_K, a - x)


def log_peak(a: float) -> float:
    """log(aᵃ e⁻ᵃ / Γ(a)), the log of the kernel at its peak x = a.

    >>> log_peak(1)
    -1.0
    """
    if a < 15:
        return a * log(a) - a - lgamma(a)
    # Those three large terms nearly cancel, so cancel them on paper with Stirling's series:
    # log Γ(a) = a log a − a − ½ log(a/2π) + 1/(12a) − 1/(360a³) + …
    rest = 1 / (12 * a) - 1 / (360 * a**3) + 1 / (1260 * a**5) - 1 / (1680 * a**7)
    return log(a / (2 * pi)) / 2 - (rest + 1 / (1188 * a**9))


def _series(a: float, x: float) -> float:
    # Integration by parts gives P(a, x) = K/a + P(a + 1, x), and raising a by 1 multiplies K by
    # x/a. Repeating it,
    #     P/K = 1/a + x/(a(a + 1)) + x²/(a(a + 1)(a + 2)) + …
    total = term = 1 / a
    while term > 1e-17 * total:
        a += 1.0
        term *= x / a
        total += term
    return total


def _terms(a: float, x: float) -> Iterator[tuple[float, float]]:
    # Put u = x(1 + v) in the integral for Q. Then Q/K = J₀, where
    #     Jₘ = ∫₀^∞ vᵐ (1 + v)ᵃ⁻¹⁻ᵐ e⁻ˣᵛ dv.
    # Differentiating that integrand, and integrating the result from 0 to ∞, links neighbours:
    #     (x + 1 − a) J₀ + (a − 1) J₁ = 1,   (x + 2m + 1 − a) Jₘ + (a − m − 1) Jₘ₊₁ = m Jₘ₋₁.
    # Solve the first for 1/J₀ and the others for Jₘ/Jₘ₋₁ to get Legendre's continued fraction,
    #     K/Q = (x + 1 − a) + 1(a − 1)/((x + 3 − a) + 2(a − 2)/((x + 5 − a) + …)).
    for m in count(1.0):
        yield m * (a - m), x - a + 2.0 * m + 1.0
