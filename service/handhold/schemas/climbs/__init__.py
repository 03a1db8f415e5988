"""Stored climbs, their actions and their logs."""
