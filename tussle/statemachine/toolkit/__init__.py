"""Rules that all rulesets share: turns, moving, escaping, healing and results."""
