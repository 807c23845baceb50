"""The statistics behind the pictures. `linreg/plots/` only draws them."""
