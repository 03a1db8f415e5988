"""Climbing in tabletop RPGs, as a service."""

__version__ = "2.0.0"
