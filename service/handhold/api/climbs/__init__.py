"""Stored climbs: starting, reading and playing them."""
