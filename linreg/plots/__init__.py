"""Pictures, on matplotlib. This folder draws; the numbers come from `linreg.model`."""
