"""What keeps the store small and sound, and says how it is."""
