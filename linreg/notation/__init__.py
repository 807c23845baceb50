"""Expressions, and the one parser behind models, hypotheses, problems and claims."""

from linreg.notation.expression import Expr, call, name, number

__all__ = ["Expr", "call", "name", "number"]
