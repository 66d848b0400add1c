"""Proof of what happened: receipts, bundles, verification, forks and dice statistics."""
