"""Loads a fight, decides a command and appends its events, for callers who may."""
