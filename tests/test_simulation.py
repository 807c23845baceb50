"""A simulation runs the formulas of a fit, and tells a theorem that holds from one that fails."""

import statistics
from random import Random

import pytest
from hypothesis import given
from pytest import approx

import linreg
from linreg.algebra import Matrix
from linreg.cli import main
from linreg.model.simulation.population import ERRORS, Population, stream
from linreg.model.simulation.sampler import Sampler
from linreg.plots.simulation import draw
from tests.strategies import any_fits


@given(any_fits)
def test_a_sample_is_what_a_fit_of_its_own_gives(fit):
    truth = Population(fit)
    errors = truth.draw(Random(3))
    sample, own = Sampler(fit, truth).fit(errors), linreg.ols(fit.X, truth.mean + errors)
    identity = [[int(i == j) for j in range(fit.p)] for i in range(fit.p)]
    assert sample.miss == (own.b - truth.beta).tolist()
    assert sample.chi2 == float(own.SSE / truth.sigma2)
    assert sample.F_pivot == own.test(C=identity, m=truth.beta).to_dict()["F"]
    for j, t in enumerate(sample.t):
        assert t == approx(own.test(C=[identity[j]], m=[truth.beta[j]]).to_dict()["t"])
        noise = linreg.ols(Matrix.from_columns(fit.X.columns[: j + 1]), errors)
        assert sample.noise_SSE[j + 1] == approx(float(noise.SSE / truth.sigma2))


@pytest.mark.parametrize("errors", ERRORS)
def test_errors_have_mean_0_and_average_variance_sigma2(errors):
    truth, random = Population(linreg.lm("crop ~ rain", "harvest"), None, 3, errors), Random(1)
    drawn = [x for _ in range(3000) for x in truth.draw(random).tolist()]
    assert statistics.fmean(drawn) == approx(0, abs=0.05)
    assert statistics.fmean(x * x for x in drawn) == approx(9, rel=0.08)


@pytest.mark.parametrize("model", ["crop ~ rain * soil", "crop ~ 0 + rain", "crop ~ 1"])
def test_every_theorem_holds_with_normal_errors(model):
    run = linreg.simulate(model, "harvest", samples=1500, level=0.9)
    assert [row.quantity for row in run.rows if not row.agrees] == []


def verdicts(**options):
    return {row.quantity: row.agrees for row in linreg.simulate(**options).rows}


@pytest.mark.parametrize("errors", ["heavy", "skewed"])
def test_without_normality_the_moments_hold_and_the_chi2_law_fails(errors):
    found = verdicts(errors=errors)
    assert [found[q] for q in ("E[β̂₁ − β₁]", "Var[β̂₁]", "E[σ̂²]")] == [True] * 3
    assert not found["Interval for σ²"]


def test_unequal_variances_spare_only_unbiasedness():
    found = verdicts(errors="unequal")
    assert found["E[β̂₁ − β₁]"]
    assert not found["Var[β̂₁]"]
    assert not found["Interval for β₁ alone"]


def test_coverage_is_that_of_the_intervals_of_real_fits():
    run, random = linreg.simulate(samples=100, seed=4, level=0.8), stream(4)
    covered = {"none": 0, "bonferroni": 0, "scheffe": 0}
    for _ in run.samples:
        fit = linreg.ols(run.fit.X, run.truth.mean + run.truth.draw(random))
        for adjust in covered:
            pairs = zip(fit.confint(0.8, adjust).rows, run.truth.beta)
            covered[adjust] += all(row.lower <= beta <= row.upper for row, beta in pairs)
    families = [row.estimate for row in run.comparisons["coverage"] if row.at_least]
    assert families == [count / 100 for count in covered.values()]


def test_the_seed_settles_everything():
    first, again, other = (linreg.simulate(samples=100, seed=s).to_dict() for s in (7, 7, 8))
    assert first == again
    assert first["rows"] != other["rows"]


def test_errors_are_independent_of_an_X_made_with_the_same_seed():
    random = Random(1)
    data = {name: [random.gauss() for _ in range(30)] for name in ("x", "y")}
    assert linreg.simulate("y ~ x", data, samples=100, seed=1).samples[0].chi2 > 1


def test_the_steps_work_the_first_sample():
    run = linreg.simulate(samples=100)
    *_, chi2, t, F = run.work(run.style())
    first = run.samples[0]
    assert [float(step.value) for step in (chi2, t, F)] == approx(
        [first.chi2, first.t[1], first.F_pivot]
    )


def test_the_picture_shows_the_draws_under_their_laws():
    run = linreg.simulate(samples=300)
    for axes, law in zip(draw(run).axes, run.laws.values(), strict=True):
        heights, edges, _ = axes.patches[0].get_data()
        for height, low, high in zip(heights, edges, edges[1:]):
            assert height * (high - low) * 300 == approx(sum(low <= x < high for x in law.draws))
        xs, ys = axes.lines[0].get_data()
        assert list(ys) == [law.distribution.pdf(x) for x in xs]


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ("product", "both the data and a model"),
        ("--samples 5", "from 100"),
        ("--samples 1000000000", "100,000"),
        ("--seed=-1", "from 0 up"),
        ("--beta 1,2", "one number for each of (Intercept), education"),
        ("--beta 1,2,3,x", "one number for each"),
        ("--sigma 0", "positive"),
        ("--sigma 1e149", "1e280"),
        ("--errors cauchy", "heavy"),
        ("--coefficient incme", "income"),
        ("--plot laws.doc", ".png"),
        ("--plot laws.png -o ./laws.png", "its own file"),
        ("line.svg y~x", "Give one, as in --sigma 1"),
        ("line.svg y~x --sigma 1 --plot line.svg", "is an input"),
    ],
)
def test_refusals(arguments, says, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "line.svg").write_text("y,x\n1,1\n2,2\n3,3\n")
    assert main(["simulate", *arguments.split()]) == 2
    assert says in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["line.svg"]
