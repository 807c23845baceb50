"""Facts of the theory, each with a gap. The first filling makes it true, and the others false.

A line reads `difficulty: claim with ? : fillings between semicolons`. The next line is a hint. A
claim may open with `if CONDITION,`. x1, x2 and x3 trade places at random.
"""

FACTS = {
    "simple": """
easy: b1 = ? : Sxy/Sxx; Sxy/Syy; Sxx/Sxy; corr(x, y) sd(x)/sd(y)
    Take the means out of the normal equations.
easy: b0 + b1 xbar = ? : ybar; 0; sum(y)
    The residuals add up to 0.
medium: R2 = ? : corr(x, y)^2; corr(x, y); Sxy^2/Sxx
    With one predictor, $SSR$ is $b1^2 Sxx$.
medium: SSE = ? : Syy - b1 Sxy; Syy - b1 Sxx; Syy - Sxy^2/Syy
    With one predictor, $SSR$ is $b1^2 Sxx$.
hard: Cov[b0, b1] = ? : -xbar sigma^2/Sxx; 0; xbar sigma^2/Sxx
    Write $b0$ in terms of $ybar$ and $b1$, which are uncorrelated.
hard: Var[b0 + b1 xbar] = ? : sigma^2/n; sigma^2/Sxx; Var[b0] + xbar^2 Var[b1]
    The fitted line passes through the two means.
""",
    "least-squares": """
easy: X'X b = ? : X'y; X'X beta; X'e
    Set the gradient of the least-squares criterion to 0.
easy: E[b] = ? : beta; b; (X'X)^-1 X'y
    Put $E[y] = X beta$ into the formula for $b$.
easy: H H = ? : H; I; I - H
    Write out $H$ twice, and look at the middle.
medium: Var[b] = ? : sigma^2 (X'X)^-1; MSE (X'X)^-1; sigma^2 X'X; sigma (X'X)^-1
    $b$ is a fixed matrix times $y$, and $Var[y] = sigma^2 I$.
medium: tr(H) = ? : p; n; n - p; p - 1
    A trace is cyclic.
hard: b - beta = ? : (X'X)^-1 X'eps; (X'X)^-1 X'e; X'eps
    Put $y = X beta + eps$ into the formula for $b$.
hard: if A X = I, Var[c'A y] ? : >= Var[c'b]; <= Var[c'b]; = Var[c'b]
    $A y$ is linear and unbiased, as in the Gauss-Markov theorem.
hard: Var[yhat] = ? : sigma^2 H; sigma^2 I; sigma^2 (I - H)
    $H$ is symmetric and idempotent.
""",
    "residuals": """
easy: e = ? : (I - H) y; H y; eps; (H - I) y
    The fitted values are $H y$.
easy: ? = 0 : yhat'e; y'e; sum(eps)
    The residuals are at right angles to every column of $X$.
medium: E[SSE] = ? : sigma^2 (n - p); sigma^2 (n - 1); sigma^2 n; sigma^2
    Write $SSE$ as a quadratic form, and take the trace of its matrix.
medium: Var[e] = ? : sigma^2 (I - H); sigma^2 I; sigma^2 H
    $I - H$ is symmetric and idempotent.
medium: Cov[yhat, e] = ? : 0; sigma^2 H; sigma^2 (I - H)
    Both are linear in $y$, with the matrices $H$ and $I - H$.
hard: SSE/sigma^2 ~ ? : chi2(n - p); chi2(n - 1); chi2(p); chi2(n)
    It is a quadratic form in the errors, and its matrix is a projection.
hard: E[sigma2_ML] = ? : sigma^2 (n - p)/n; sigma^2; sigma^2 (n - 1)/n
    Start from $E[SSE]$.
""",
    "coefficients": """
easy: (b_j - beta_j)/se(b_j) ~ ? : t(n - p); N(0, 1); t(n - 1); t(p)
    The standard error has an estimate in place of $sigma$.
easy: s2(b) = ? : MSE (X'X)^-1; sigma^2 (X'X)^-1; SSE (X'X)^-1
    It must be computed from the data.
medium: Var[b1 - b2] = Var[b1] + ? : Var[b2] - 2 Cov[b1, b2]; Var[b2]; Var[b2] + 2 Cov[b1, b2]
    Estimates of different coefficients are correlated.
medium: if beta_j = 0, (b_j/se(b_j))^2 ~ ? : F(1, n - p); chi2(1); F(p - 1, n - p)
    Square the ratio that defines t.
hard: c'b ~ N(c'beta, ?) : sigma^2 c'(X'X)^-1 c; sigma^2 c'X'X c; sigma^2 c'c
    It is a linear form in $b$.
hard: independent(b, ?) : MSE; SST; yhat
    Uncorrelated normal vectors are independent. Which of these is a function of $e$ alone?
""",
    "prediction": """
easy: E[x0'b] = ? : x0'beta; x0'b; ybar
    $b$ is unbiased.
easy: Var[x0'b] = ? : x0'Var[b] x0; sigma^2 + x0'Var[b] x0; sigma^2/n
    It is a linear form in $b$, with no new error in it.
medium: Var[x0'b - y0] = ? : Var[x0'b] + sigma^2; Var[x0'b]; Var[x0'b] - sigma^2
    The new observation $y0$ is independent of the fit.
hard: (x0'b - y0)/sqrt(?) ~ t(n - p) : MSE + x0's2(b) x0; x0's2(b) x0; MSE
    Estimate the variance of the top, where $y0$ is a new observation.
hard: Cov[x0'b, y0] = ? : 0; sigma^2; Var[x0'b]
    The new observation $y0$ took no part in the fit.
""",
    "simultaneous": """
medium: (b - beta)'X'X(b - beta)/sigma^2 ~ ? : chi2(p); chi2(n - p); chi2(p - 1)
    It is a quadratic form in the errors, with the matrix $H$.
hard: (b - beta)'X'X(b - beta)/(?) ~ F(p, n - p) : p MSE; MSE; p SSE
    F is a ratio of independent χ² variables, each over its degrees of freedom.
""",
    "anova": """
easy: SST = ? : SSE + SSR; SSR - SSE; y'y
    The residuals are at right angles to the fit and to the column of ones.
easy: R2 = ? : 1 - SSE/SST; SSE/SST; SSR/SSE; 1 - SSR/SST
    It is the share of the total that the model explains.
medium: SSR = ? : y'(H - J/n) y; y'H y; y'(I - J/n) y; y'(I - H) y
    The fit is $H y$, and $J y/n$ has the mean in every row.
medium: R2_adj ? : <= R2; >= 0; >= R2
    The unexplained share is multiplied by $(n - 1)/(n - p)$.
hard: F = ? R2/(1 - R2) : (n - p)/(p - 1); (p - 1)/(n - p); (n - 1)/(p - 1); (n - p)/p
    Divide $MSR$ and the mean square error by $SST$.
hard: E[MSR] ? : >= sigma^2; = sigma^2; <= sigma^2
    Take the mean of a quadratic form. The slopes need not be 0.
""",
    "hypotheses": """
easy: Q = ? : SSE(R) - SSE(L); SSE(L) - SSE(R); SSE(R)/SSE(L)
    Restrictions can only make the fit worse.
easy: df(R) - df(L) = ? : rank(C); p - rank(C); -rank(C)
    Each restriction saves one coefficient.
medium: Var[C b - m] = ? : sigma^2 C (X'X)^-1 C'; sigma^2 C C'; sigma^2 C X'X C'
    $m$ is fixed, and $C b$ is a linear form in $b$.
medium: if C beta = m, Q/sigma^2 ~ ? : chi2(rank(C)); chi2(n - p); chi2(p)
    It standardizes a normal vector with one entry for each restriction.
hard: if C beta = m, Q/(?) ~ F(rank(C), n - p) : rank(C) MSE; MSE; rank(C) SSE
    F is a ratio of independent χ² variables, each over its degrees of freedom.
hard: independent(Q, ?) : SSE(L); SSE(R); b
    $Q$ is a function of $b$.
""",
    "extra-sums": """
easy: SSR(x2 | x1) = ? : SSE(x1) - SSE(x1, x2); SSE(x2) - SSE(x1, x2); SSR(x2) - SSR(x1)
    What stands after the bar is in both models.
easy: R2(x1, x2) ? : >= R2(x1); = R2(x1) + R2(x2); <= R2(x1)
    The larger model could give the new predictor the coefficient 0.
medium: SSR(x1, x2) = SSR(x1) + ? : SSR(x2 | x1); SSR(x1 | x2); SSR(x2)
    Let the predictors enter one at a time.
medium: R2(x2 | x1) = SSR(x2 | x1)/? : SSE(x1); SST; SSE(x1, x2); SSE(x2)
    It is a share of what the reduced model leaves.
hard: SSR(x2, x3 | x1) = SSR(x2 | x1) + ? : SSR(x3 | x1, x2); SSR(x3 | x1); SSR(x3 | x2)
    Let the predictors enter one at a time.
hard: SSR(x1 | x2) ? : <= SSE(x2); <= SSR(x1); = SSR(x2 | x1)
    A predictor may gain from another's presence, but can explain only what is left.
""",
}
