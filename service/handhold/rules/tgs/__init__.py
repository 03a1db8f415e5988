"""Time, Gear, Skill: climbing for Cairn."""
