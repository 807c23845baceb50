"""Means and variances, exactly.

Errors that are ±σ, each with probability one half, have mean 0 and variance σ²I. So an average
over all 2ⁿ patterns of signs is an expectation, and it can be compared with `==`.
"""

from functools import reduce
from itertools import product
from operator import add

from hypothesis import given, settings
from hypothesis import strategies as st

from linreg.algebra import Matrix, Vector
from tests.strategies import f, fits, matrices, positives, vectors

few = settings(max_examples=max(8, settings().max_examples // 10))


class World:
    """A design, its true parameters, and every response that it can give."""

    def __init__(self, fit, beta, sigma):
        self.X, self.V, self.H, self.n, self.p = fit.X, fit.XtX_inv, fit.H, fit.n, fit.p
        self.beta, self.sigma, self.sigma2 = beta, sigma, sigma**2
        signs = product([-1, 1], repeat=fit.n)
        self.ys = [fit.X @ beta + sigma * Vector(pattern) for pattern in signs]
        self.bs = [f.b(self.V, f.Xty(self.X, y)) for y in self.ys]
        self.yhats = [f.yhat(self.X, b) for b in self.bs]
        self.es = list(map(f.e, self.ys, self.yhats))


@st.composite
def worlds(draw):
    shape = {"p": (2, 3), "spare": (1, 3)}
    fit = draw(fits(**shape) | fits(intercept=False, **shape))
    return World(fit, draw(vectors(fit.p)), draw(positives))


def E(outcomes):
    outcomes = list(outcomes)
    return reduce(add, outcomes) / len(outcomes)


def Cov(us, vs):
    return E(u @ v.T for u, v in zip(us, vs)) - E(us) @ E(vs).T


def Var(outcomes):
    if isinstance(outcomes[0], Vector):
        return Cov(outcomes, outcomes)
    return E(x**2 for x in outcomes) - E(outcomes) ** 2


@few
@given(worlds())
def test_b_is_unbiased_with_variance_sigma2_times_the_inverse(w):
    assert E(w.bs) == w.beta
    assert Var(w.bs) == f.Var_b(w.sigma2, w.V)


@few
@given(worlds(), st.data())
def test_the_mean_and_variance_of_any_linear_estimator(w, data):
    A = data.draw(matrices(2, w.n))
    estimates = [A @ y for y in w.ys]
    assert E(estimates) == f.E_Ay(A, w.X, w.beta)
    assert Var(estimates) == f.Var_Ay(w.sigma2, A)


@few
@given(worlds())
def test_residuals_have_mean_zero_and_variance_sigma2_times_I_minus_H(w):
    assert not any(E(w.es))
    assert Var(w.es) == f.Var_e(w.sigma2, w.H, w.n)


@few
@given(worlds())
def test_fitted_values_are_uncorrelated_with_the_residuals(w):
    assert Var(w.yhats) == f.Var_yhat(w.sigma2, w.H)
    assert Cov(w.yhats, w.es) == f.Cov_yhat_e(w.sigma2, w.H, w.n) == Matrix([[0] * w.n] * w.n)


@few
@given(worlds())
def test_MSE_is_unbiased_and_the_ML_estimate_is_not(w):
    SSEs = list(map(f.SSE, w.es))
    assert E(SSEs) == f.E_SSE(w.sigma2, w.n, w.p)
    assert E(f.MSE(SSE, w.n, w.p) for SSE in SSEs) == w.sigma2
    assert E(f.sigma2_ML(SSE, w.n) for SSE in SSEs) == f.E_sigma2_ML(w.sigma2, w.n, w.p) < w.sigma2


@few
@given(worlds())
def test_the_estimated_covariance_matrix_is_unbiased(w):
    assert E(f.s2_b(f.MSE(f.SSE(e), w.n, w.p), w.V) for e in w.es) == Var(w.bs)


@few
@given(worlds())
def test_the_two_chi_squares_have_means_p_and_n_minus_p(w):
    assert E(f.chi2_b(b, w.beta, f.XtX(w.X), w.sigma2) for b in w.bs) == w.p
    assert E(f.chi2_SSE(f.SSE(e), w.sigma2) for e in w.es) == w.n - w.p


@few
@given(worlds(), st.data())
def test_the_mean_and_variance_of_a_linear_combination(w, data):
    c = data.draw(vectors(w.p))
    estimates = [f.cb(c, b) for b in w.bs]
    assert E(estimates) == c.T @ w.beta
    assert Var(estimates) == f.Var_cb(w.sigma2, c, w.V)


@few
@given(worlds(), st.data())
def test_the_estimated_mean_response_is_unbiased(w, data):
    x0 = data.draw(vectors(w.p))
    estimates = [f.yhat0(x0, b) for b in w.bs]
    assert E(estimates) == x0.T @ w.beta
    assert Var(estimates) == f.Var_mean(w.sigma2, f.h0(x0, w.V))
    assert Var(estimates) == f.Var_mean_from_Var_b(x0, Var(w.bs))


@few
@given(worlds(), st.data())
def test_the_prediction_error_has_mean_zero_and_one_more_sigma2(w, data):
    x0 = data.draw(vectors(w.p))
    news = [x0.T @ w.beta + sign * w.sigma for sign in (-1, 1)]
    errors = [f.yhat0(x0, b) - new for b in w.bs for new in news]
    assert E(errors) == 0
    assert Var(errors) == f.Var_pred(w.sigma2, f.h0(x0, w.V))


@few
@given(worlds(), st.data())
def test_under_H0_the_discrepancy_has_mean_zero_and_Q_has_mean_c_sigma2(w, data):
    C = data.draw(matrices(2, w.p))
    gaps, spread = [f.discrepancy(C, b, m=C @ w.beta) for b in w.bs], f.CVCt(C, w.V)
    assert not any(E(gaps))
    assert Var(gaps) == w.sigma2 * spread
    assert E(f.Q(gap, spread) for gap in gaps) == f.rank_C(C) * w.sigma2
