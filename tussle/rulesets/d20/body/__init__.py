"""What a combatant is, and what can happen to it."""
