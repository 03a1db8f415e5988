"""The odds of climbing points."""
