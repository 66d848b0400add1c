"""Writes the pages of the manual that are made from the code."""

from pathlib import Path

from scripts.reference import (
    command_line,
    events,
    http_api,
    inputs,
    limits,
    python_api,
    reasons,
    replies,
    rulesets,
)
from tussle.statemachine import registry

DOCS = Path(__file__).parents[1] / "docs"
NOTICE = "<!-- Written by scripts/generate-docs. Change the code, and run it again. -->"


def pages() -> dict[Path, str]:
    blocks = {
        "cli.md": command_line.command_line(),
        "commands.md": inputs.commands(),
        "content.md": inputs.content(),
        "errors.md": http_api.errors(),
        "events.md": events.events(),
        "limits.md": limits.limit_table(),
        "python.md": python_api.python(),
        "reasons.md": reasons.reasons(),
        "replies.md": replies.replies(),
        "routes.md": http_api.routes(),
        "ruleset-api.md": python_api.ruleset_api(),
        "setup.md": inputs.setup(),
        "state-machines.md": rulesets.state_machines(),
        **{f"rules/{name}-tables.md": rulesets.tables(name) for name in registry.SHIPPED},
    }
    return {
        DOCS / name: "\n\n".join(filter(None, (NOTICE, *page))) + "\n"
        for name, page in blocks.items()
    }


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text)
