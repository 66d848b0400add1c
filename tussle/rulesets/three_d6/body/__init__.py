"""What a combatant is, and can use now."""
