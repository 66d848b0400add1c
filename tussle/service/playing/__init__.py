"""Load a fight, decide a command, append its events."""
