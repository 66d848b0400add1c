"""Plays a matchup many times with the autopilot, and says what came of it."""
