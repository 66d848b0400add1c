"""What damage does to a combatant, at once and turn by turn."""
