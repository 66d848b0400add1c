"""What can be asked of a fight without changing it."""
