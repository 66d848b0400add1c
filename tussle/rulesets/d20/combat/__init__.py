"""The course of one attack, from its offer to its damage."""
