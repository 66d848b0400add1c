"""From a command to its facts."""
