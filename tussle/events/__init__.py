"""What can happen in a fight, and where it is kept."""
