"""Proves what happened in a fight, with no server. docs/bundles.md says what is proved."""

from tussle.audit.receipts import Receipt, receipt_in
from tussle.audit.report import Report
from tussle.audit.verify import verify_bundle

__all__ = ["Receipt", "Report", "receipt_in", "verify_bundle"]
