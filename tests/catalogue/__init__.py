"""A regular package, so that benchmarks/catalogue.py does not hide it."""
