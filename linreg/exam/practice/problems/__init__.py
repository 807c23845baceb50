"""The templates of problems. Importing a file lists its templates."""

from linreg.exam.practice.problems import blanks, factors, fitting, intervals, sums, theory

__all__ = ["blanks", "factors", "fitting", "intervals", "sums", "theory"]
