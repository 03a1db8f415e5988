"""A party on one obstacle, over many turns, in either system."""
