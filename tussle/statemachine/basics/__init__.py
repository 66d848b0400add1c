"""Dice, machines and clocks. Nothing here knows a ruleset."""
