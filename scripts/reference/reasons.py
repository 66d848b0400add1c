"""The keys of refusals, with their English templates."""

from collections.abc import Iterator, Mapping

from scripts.reference.markdown import table
from tussle.statemachine import registry
from tussle.statemachine.deciding import catalogue

INTRODUCTION = """\
# Reasons

Each [refusal](errors.md) has one of these keys as its `reason`, and its `params` fill the template.
[Speaking your players' language](translating.md) shows how to use them, and where to get the
templates of the timeline."""


def _table(templates: Mapping[str, str]) -> str:
    rows = ((f"`{key}`", text.removesuffix("{advice}")) for key, text in templates.items())
    return table(("Reason", "Template, without its closing `{advice}`"), rows)


def reasons() -> Iterator[str]:
    refusals = {
        name: {k: v for k, v in catalogue.templates(registry.find(name)).items() if "." not in k}
        for name in registry.SHIPPED
    }
    first, *others = refusals.values()
    shared = {key: text for key, text in first.items() if all(key in each for each in others)}
    yield INTRODUCTION
    yield "## In every ruleset"
    yield _table(shared)
    for name, own in refusals.items():
        yield f"## In `{name}`"
        yield _table({key: text for key, text in own.items() if key not in shared})
