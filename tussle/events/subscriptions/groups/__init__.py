"""Consumer groups: several consumers share the feed, and each command reaches one at least once."""
