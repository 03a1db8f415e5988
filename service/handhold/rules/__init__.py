"""The games, as frozen values and functions. Nothing here does I/O, reads a clock or owns randomness."""
