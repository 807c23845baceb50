"""A test, with the law that its statistic follows under H₀, and the tails of that law."""

from collections.abc import Sequence
from math import inf

from linreg import distributions
from linreg.errors import ModelError
from linreg.model.estimates import Level
from linreg.model.fit import Fit

Stretch = tuple[float, float]


class NullLaw:
    """The test of some hypotheses, or the overall F test if there are none.

    >>> import linreg
    >>> null = NullLaw(linreg.lm("demand ~ education", "product"), ["education < 20"], 0.95)
    >>> null.law, null.rejection
    (t(7), [(-inf, -1.8945...)])
    """

    def __init__(self, fit: Fit, hypotheses: Sequence[str], level: Level) -> None:
        if hypotheses:
            result = fit.test(*hypotheses, level=level)
            test, df1 = result.test, len(result.restrictions.C)
        else:
            test, df1 = fit.summary(level).overall, fit.sheet["df_regression"]
        if test is None:
            raise ModelError(
                fit.obstacle or f"{fit.model} has no overall F test. Give a hypothesis to test."
            )
        self.test, self.is_t, df2 = test, bool(hypotheses) and df1 == 1, fit.n - fit.p
        self.law = distributions.t(df2) if self.is_t else distributions.F(df1, df2)
        self.statistic = float(test.statistic.value)
        critical = float(test.critical.value)
        self.rejection = self._beyond(-critical if test.tail == "less" else critical)
        self.p_region = self._beyond(self.statistic)

    def _beyond(self, x: float) -> list[Stretch]:
        """The values that speak against H₀ at least as strongly as x does."""
        return {
            "two-sided": [(-inf, -abs(x)), (abs(x), inf)],
            "greater": [(x, inf)],
            "less": [(-inf, x)],
        }[self.test.tail]
