"""The fit and its results. Start at `fit.py`; the other files each hold one kind of result."""
