"""Proves what happened in a fight, with no server. docs/bundles.md says what is proved."""

from tussle.audit.receipts import Receipt, receipt_in
from tussle.audit.verify import verify_bundle
from tussle.protocol.disputes import Report

__all__ = ["Receipt", "Report", "receipt_in", "verify_bundle"]
