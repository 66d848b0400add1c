"""What verification found."""

from tussle.protocol.disputes import Report as Report
