"""The two games' values, dice and odds."""
