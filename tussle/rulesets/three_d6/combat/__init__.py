"""The course of one attack, from the step before it to the defence."""
