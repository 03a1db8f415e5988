"""Climbing in tabletop RPGs, as a service."""

__version__ = "1.2.0"
