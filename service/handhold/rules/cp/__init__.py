"""Climbing points: climbing for GURPS."""
