"""A fight's own statuses and actions: data with a closed list of steps, laid over its ruleset."""

from tussle.statemachine.content.reading import check_against_sheets, read_content
from tussle.statemachine.content.records import with_content
from tussle.statemachine.content.shapes import Content

__all__ = ["Content", "check_against_sheets", "read_content", "with_content"]
