"""Scenario files: a fight, the commands to play in it, and what must come of them."""
