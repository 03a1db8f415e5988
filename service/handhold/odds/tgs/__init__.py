"""The odds of Time, Gear, Skill."""
