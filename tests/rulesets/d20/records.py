"""The tables of `d20`, as its records give them."""

from tussle.rulesets.d20 import RULESET, Entry

ENTRIES = dict(sorted(RULESET.all(Entry).items(), key=lambda item: item[1].number))
NUMBERS = {name: entry.number for name, entry in ENTRIES.items()}
