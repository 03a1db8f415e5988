"""Exact chances, built from the same rule functions as a played round."""
