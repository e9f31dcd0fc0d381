"""The rules in plain Python with fractions, which the core is tested against."""
