"""The rules and the odds, with no token and nothing stored."""
