"""Plays a combatant that nobody is playing."""

from tussle.statemachine.autopilot.habits import by_habit as choose

__all__ = ["choose"]
