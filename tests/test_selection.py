"""All subsets, against fitting each one from its own formula."""

import pytest
from hypothesis import given
from pytest import approx

import linreg
from tests.strategies import any_fits

DATA = {
    "y": [(7 * i**3 + i) % 23 / 2 for i in range(24)],
    "x": [i * i % 11 for i in range(24)],
    "z": [i % 5 + i / 10 for i in range(24)],
    "g": list("abc") * 8,
    "h": list("uv") * 12,
}


def assert_as_fitted_alone(fit):
    for row in fit.select().rows[1:]:
        alone = fit.update(f". ~ {int(fit.design.intercept)} + {' + '.join(row.terms)}")
        found = alone.diagnose().to_dict()
        assert (row.p, row.SSE) == (alone.p, alone.SSE)
        assert row.Cp == alone.p + (alone.MSE - fit.MSE) * (fit.n - alone.p) / fit.MSE
        ours = [row.PRESS, row.AIC, row.BIC, row.AIC_kutner, row.SBC_kutner]
        theirs = [
            *map(found.get, ["PRESS", "AIC", "BIC"]),
            *map(found["kutner"].get, ["AIC", "SBC"]),
        ]
        assert ours == approx(theirs, rel=1e-13)
        if alone.centred == fit.centred:
            assert (row.R2, row.R2_adj) == (alone.R2, alone.R2_adj)


@given(any_fits)
def test_each_subset_is_its_own_fit(fit):
    assert_as_fitted_alone(fit)


@pytest.mark.parametrize(
    "model", ["y ~ x * g + z", "y ~ 0 + g + h + x", "y ~ x:g + x:h", "log(y + 1) ~ poly(x, 2) + g"]
)
def test_factors_are_coded_as_in_the_subsets_own_formula(model):
    assert_as_fitted_alone(linreg.lm(model, DATA))


def test_a_subset_whose_own_coding_is_dependent_counts_its_rank():
    rows = linreg.lm("y ~ g:x + g:h", DATA).select().rows
    cells = linreg.lm("y ~ g * h", DATA)
    assert (rows[2].terms, rows[2].p, rows[2].SSE) == (["g:h"], 6, cells.SSE)


def test_subsets_respect_marginality_by_size_and_then_in_order():
    labels = [row.label for row in linreg.lm("y ~ x * z + g", DATA).select().rows]
    assert labels[1:7] == ["x", "z", "g", "x + z", "x + g", "z + g"]
    assert labels[7:] == ["x + z + g", "x + z + x:z", "x + z + g + x:z"]
    assert len(linreg.lm("y ~ x * z * h", DATA).select().rows) == 19


def test_every_subset_has_the_rows_of_the_whole_model():
    gappy = DATA | {"z": [None, *DATA["z"][1:]]}
    complete = {name: column[1:] for name, column in DATA.items()}
    assert linreg.lm("y ~ x + z", gappy).select().rows[1].SSE == linreg.lm("y ~ x", complete).SSE


def test_with_no_intercept_the_empty_model_predicts_zero():
    fit = linreg.lm("y ~ 0 + x", DATA)
    empty = fit.select().rows[0]
    assert (empty.p, empty.SSE, empty.R2) == (0, fit.y.T @ fit.y, 0)
    assert approx(float(empty.SSE)) == empty.PRESS


def test_exact_fits_and_lone_rows_are_null_with_reasons():
    data = {"y": [1, 3, 5, 7, 9], "x": [0, 1, 2, 3, 4], "lone": [0, 0, 1, 0, 0]}
    found = linreg.lm("y ~ x + lone", data).select().to_dict()
    assert [row["AIC"] is None for row in found["rows"]] == [False, True, False, True]
    assert [row["PRESS"] is None for row in found["rows"]] == [False, False, True, True]
    assert found["best"] == {"R2_adj": ["x"], "PRESS": ["x"]}
    assert all(words in " ".join(found["notes"]) for words in ("Cp is undefined", "leverage 1"))


@pytest.mark.parametrize("model", ["y ~ x + z + g", "y ~ 0 + x + z"])
def test_the_steps_reach_the_figures_of_the_table(model):
    found = linreg.lm(model, DATA).select()
    steps = [step for step in found.work(found.style()) if hasattr(step, "quantity")]
    first = next(row for row in found.rows if row in found.best.values())
    assert [step.value for step in steps[:4]] == [first.R2_adj, first.Cp, first.AIC, first.BIC]


def wide(n, terms):
    return linreg.ols(
        [[pow(i + 2, j + 2, 1009) for j in range(terms)] for i in range(n)], list(range(n))
    )


def test_a_long_table_lists_the_best_of_each_size_and_every_winner():
    found = wide(20, 7).select(top=1)
    text = found.render()
    assert len(found.to_dict()["rows"]) == 128
    assert len(text.splitlines()) < 40
    assert text.count("*") == 6  # five winners, and the line that explains the mark


@pytest.mark.parametrize(("n", "terms", "limit"), [(50, 40, "16,384"), (9000, 14, r"3e\+08")])
def test_too_much_is_refused_with_the_limit(n, terms, limit):
    with pytest.raises(linreg.LimitError, match=limit):
        wide(n, terms).select()
