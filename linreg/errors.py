"""Refusals. Each message gives the cause, the place and the remedy."""

from collections.abc import Iterable


class LinregError(ValueError):
    """Input that linreg refuses."""


class DataError(LinregError):
    """A file or table that cannot be read without guessing."""


class NotationError(LinregError):
    """A model, hypothesis, problem or claim that cannot be read."""


class ModelError(LinregError):
    """A model, or a question about one, that has no answer on these data."""


class LimitError(LinregError):
    """Input past one of the limits in `linreg.limits`."""


class MissingExtra(LinregError):
    """A job that needs an optional package, which is not installed."""


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the known names nearest to a mistyped one.

    >>> suggestion("educaton", ["demand", "education"])
    'Did you mean education?'
    >>> suggestion("age", ["y", "x"])
    'Choose from y, x.'
    """
    from difflib import get_close_matches

    names = {name.casefold(): name for name in known}
    if near := get_close_matches(word[:100].casefold(), names):
        return f"Did you mean {' or '.join(names[name] for name in near)}?"
    return f"Choose from {listing(names.values())}."


def listing(items: Iterable[object], most: int = 12) -> str:
    """Items joined by commas, cut short when there are many.

    >>> listing(range(1, 100), most=3)
    '1, 2, 3 and 96 more'
    """
    words = list(items)
    rest = f" and {len(words) - most:,} more" if len(words) > most else ""
    return ", ".join(map(str, words[:most])) + rest
