"""Folds over events. Nothing here knows a rule."""
