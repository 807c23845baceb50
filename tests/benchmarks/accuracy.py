"""Correct digits on NIST's certified regressions, beside R and statsmodels.

    python tests/benchmarks/accuracy.py FOLDER

FOLDER holds the `.dat` files of the linear least squares part of NIST's Statistical Reference
Datasets. Each figure is the fewest correct digits of any coefficient, out of NIST's 15.
"""

import math
import re
import subprocess
import sys
import tempfile
import warnings
from fractions import Fraction
from pathlib import Path

import pandas
import statsmodels.formula.api as smf

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

import linreg


def problem(path):
    """The model, the data as CSV, and the certified coefficients."""
    text = path.read_text("latin-1")
    certified = dict(re.findall(r"(?m)^\s*B(\d+)\s+([-.\dE+]+)\s+[-.\dE+]+\s*$", text))
    lines = text[text.rindex("Data:") :].splitlines()[1:]
    rows = [line.split() for line in lines if re.fullmatch(r"[-+.\dEe\s]*\d[.\s]*", line)]
    names = [f"x{j}" for j in range(1, len(rows[0]))]
    powers = [f"I(x1**{k})" for k in range(2, max(map(int, certified)) + 1)]
    terms = ["0"] * ("0" not in certified) + names + (powers if len(names) == 1 else [])
    table = "\n".join(",".join(row) for row in [["y", *names], *rows]) + "\n"
    return "y ~ " + " + ".join(terms), table, list(map(Fraction, certified.values()))


def digits(estimates, certified):
    if any(map(math.isnan, estimates)):  # R drops a column
        return 0
    worst = max(abs(Fraction(b) / true - 1) for b, true in zip(estimates, certified, strict=True))
    return min(max(-math.log10(worst), 0), 15) if worst else 15


def in_R(model, path):
    code = f"cat(sprintf('%.17g', coef(lm({model}, read.csv('{path}')))))"
    printed = subprocess.run(["Rscript", "-e", code], capture_output=True, text=True, check=True)
    return [float(word.replace("NA", "nan")) for word in printed.stdout.split()]


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    warnings.simplefilter("ignore")
    print("| Problem | linreg | R | statsmodels |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        saved = Path(folder, "data.csv")
        for path in sorted(Path(sys.argv[1]).glob("*.dat")):
            model, table, certified = problem(path)
            saved.write_text(table)
            python = smf.ols(model, pandas.read_csv(saved, dtype=float)).fit().params
            fits = linreg.lm(model, saved).b.tolist(), in_R(model, saved), list(python)
            print(f"| {path.stem} |", " | ".join(f"{digits(b, certified):.1f}" for b in fits), "|")
