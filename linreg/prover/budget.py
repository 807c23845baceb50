"""The checker's limits. Past any of them a claim is undecided. docs/checking.md lists them."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic

SECONDS = 7.0  # for one claim, or one line of a derivation
TRIALS = 300
EXAMPLE_ROWS = 40  # of a matrix in a trial
MOMENT_DEGREE = 8  # in the errors, of what a trial takes the mean of
SYMBOLS = 600  # distinct numbers, such as y′y, in one proof
FILE_BYTES = 1_000_000

_deadline = ContextVar("deadline", default=float("inf"))


class OutOfReach(Exception):
    """This method cannot settle the claim. The message says why."""


class OutOfTime(Exception):
    """The time allowed has passed."""


class Undefined(ArithmeticError):
    """A side of the claim has no value here."""


@contextmanager
def within(seconds: float) -> Iterator[None]:
    """Leave a block of work when its time is up, or that of a block around it.

    >>> with within(0):
    ...     while True:
    ...         tick()
    """
    token = _deadline.set(min(_deadline.get(), monotonic() + seconds))
    try:
        yield
    except OutOfTime:
        pass
    finally:
        _deadline.reset(token)


def tick() -> None:
    """Stop if the time is up. Every loop that can grow calls this.

    >>> tick()
    """
    if monotonic() > _deadline.get():
        raise OutOfTime
