"""Textbooks' names for quantities, each rewritten as the one that a problem uses."""

import re
from collections.abc import Callable, Collection
from functools import partial

from linreg.errors import NotationError
from linreg.notation.parser import NUMBER, caret

Meaning = str | Callable[[re.Match[str]], str]

SQUARE = r"(?:²|\^2)"
NO_BRACKET = r"(?!\s*[({\[])"
VARIABLE = r"[xX]_?[0-9]*|[yY]"
FACTOR = rf"(?:\([^()]*(?:\([^()]*\)[^()]*)*\)|(?:[xXyYe][0-9]*(?:_?i|ᵢ)?)+){SQUARE}?"
SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉ₓᵧ", "0123456789xy")
ASK_FOR = "Ask for its formula, as in: find "
REFUSED = {
    "k": "Books differ on whether k counts the intercept. Give p, which does.",
    "ESS": "Books differ on ESS. Write SSE for the error, or SSR for the regression.",
    "C_?p": ASK_FOR + "SSE(x1)/MSE - (n - 2 tr(H(x1)))",
    "VIF": ASK_FOR + "1/(1 - corr(x1, x2)^2)",
    "AIC": ASK_FOR + "n log(SSE/n) + 2 p",
    "BIC|SBC": ASK_FOR + "n log(SSE/n) + log(n) p",
    "SSPE|SSLF": "Give the pure error as SSE(L), and the line's error as SSE(R), each with its df.",
}


def _summed(found: re.Match[str]) -> str:
    """Σ XᵢYᵢ is sum(xy), and Σ(x − x̄)² is sum((x − x̄)²)."""
    term = re.sub(r"(?<=[xXyYeŷŶ0-9])(?:_?i|ᵢ)(?![a-w])", "", found[1])
    return f"sum({term.replace('X', 'x').replace('Y', 'y')})"


def _variable(subscript: str) -> str:
    return {"x": "x", "y": "y"}.get(subscript.lower(), f"x{subscript}")


def _centred(*variables: str) -> str:
    return "sum(" + "".join(f"({v} - mean({v}))" for v in variables) + ")"


def _listed(digits: str) -> str:
    return ", ".join(f"x{j}" for j in digits)


# In order. Each is tried only on a line that holds the text of its key, as patterns take time.
SPELLINGS: list[tuple[str, str, Meaning]] = [
    ("∑", "∑", "Σ"),
    ("Σ", rf"Σ\s*({FACTOR}(?:[ *·]?{FACTOR})?)", _summed),
    ("S", r"\bSS?_?\{?([xX][xXyY]|[yY][yY])\b\}?", lambda m: "S" + m[1].lower()),
    ("SS", r"\bSS_?\{?(?i:reg|regression|model|between|b|tr)\b\}?", "SSR"),
    ("SS", r"\bRSS\b|\bSS_?\{?(?i:res|residual|error|within|w)\b\}?", "SSE"),
    ("SS", r"\bTSS\b|\bSS_?\{?(?i:tot|total)\b\}?", "SST"),
    ("MS", r"\bMS_?\{?(?i:reg|regression|model|between|b|tr)\b\}?", "MSR"),
    ("MS", r"\bMS_?\{?(?i:res|residual|error|within|w)\b\}?", "MSE"),
    ("S_", r"\b([SM]S)_([ERT])\b", r"\1\2"),
    ("SE", r"\bRSE\b|\bSE(?=[({])", lambda m: "se" if m[0] == "SE" else "sigma_hat"),
    ("R", rf"\bR(?:-(?i:sq(?:uared?)?)){NO_BRACKET}", "R2"),
    ("R", rf"(?i:\badj(?:usted|\.)?) R(?:2|{SQUARE})|\bR(?:-Sq|2|{SQUARE})\(adj\)", "R2_adj"),
    ("%", rf"(\b[Rr](?:2|{SQUARE})[^=]*=\s*)([0-9.]+)\s*%", r"\1\2e-2"),
    ("*", r"\b([Ft])\*(?=\s*(?:[=,]|$))", r"\1"),
    ("t", r"\bt(?=\s*(?:[=,]|$))", "t(x)"),
    (";", rf"\b(t|F)\(({NUMBER});", lambda m: f"q{m[1].lower()}({m[2]},"),
    (
        "|",
        rf"\b[Rr](?:2|{SQUARE})_?\{{?[Yy]([1-9]+)\|([1-9]+)\}}?",
        lambda m: f"R2({_listed(m[1])} | {_listed(m[2])})",
    ),
    (
        "r",
        r"\br_?\{?([xXyY1-9]),?([xXyY1-9])\b\}?",
        lambda m: f"corr({_variable(m[1])}, {_variable(m[2])})",
    ),
    ("s", rf"\bs_?([xXyY])(?={SQUARE}|\b)", lambda m: f"sd({m[1].lower()})"),
    ("_", r"\b(?:s|se|SE)_\{?(b[0-9]+)\}?", r"se(\1)"),
    ("s_e", r"\bs_e\b", "sigma_hat"),
    ("var(", rf"\bvar\(({VARIABLE})\)", r"sd(\1)^2"),
    (
        "cov(",
        rf"\bcov\(({VARIABLE}), ?({VARIABLE})\)",
        lambda m: f"({_centred(m[1], m[2])}/(n - 1))",
    ),
    ("s", rf"\bs\b{NO_BRACKET}(?!\^2\s*[({{\[])", "sigma_hat"),
    ("s²", rf"\bs²{NO_BRACKET}", "MSE"),
    ("S", r"\bS(?=\s*=)", "sigma_hat"),
    ("r", r"\br(?=²|\b)", "corr(x, y)"),
    ("-", r"(?i)\bp-value\b", "p_value"),
    ("p_value", r"\bp_value(?=\s*(?:,|$))", "p_value(F)"),
    ("SSE_", r"\bSSE_([RFL])\b", r"SSE(\1)"),
    ("(F)", r"\b(SSE|SSR|MSE|df)\(F\)", r"\1(L)"),
    ("df", r"\bdf_?(?:[EFL]|error|res)\b", "df(L)"),
    ("df", r"\bdf_?R\b", "df(R)"),
    ("df", r"\bdf_?(?i:reg|regression|model)\b", "df(SSR)"),
    ("df", r"\bdf_?(?i:t|tot|total)\b", "df(SST)"),
]


def respelled(text: str, names: Collection[str] = ()) -> str:
    """A line in a problem's own names. `names` are the variables' own, which stay.

    >>> respelled("ΣXiYi = 9, s_y = 2, R-Sq = 81.5%")
    'sum(xy) = 9, sd(y) = 2, R2 = 81.5e-2'
    """

    def meant(meaning: Meaning, found: re.Match[str]) -> str:
        if found[0] in names:
            return found[0]
        return meaning(found) if callable(meaning) else found.expand(meaning)

    text = text.translate(SUBSCRIPTS) if not names else text
    for word in re.finditer(r"\w+", text):
        if word[0] not in names and word[0][0] in "kECVABS":
            for spelling, remedy in REFUSED.items():
                if re.fullmatch(spelling, word[0]):
                    message = f"{word[0]} is not a name in a problem. {remedy}"
                    raise NotationError(caret(message, text, word.start()))
    for key, pattern, meaning in SPELLINGS:
        if key in text:
            text = re.sub(pattern, partial(meant, meaning), text)
    return text
