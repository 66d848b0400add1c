"""The rulesets that Tussle ships."""
