"""Dice, squares, machines and clocks. Nothing here knows a ruleset."""
