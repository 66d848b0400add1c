"""What a ruleset is made of, and the scene in which its rules run."""
