"""A fight's own rules: data with a closed list of steps, laid over its ruleset."""

from tussle.statemachine.content.reading import check_against_setup, read_content, ruleset_for
from tussle.statemachine.content.records import with_content
from tussle.statemachine.content.shapes import Content

__all__ = ["Content", "check_against_setup", "read_content", "ruleset_for", "with_content"]
