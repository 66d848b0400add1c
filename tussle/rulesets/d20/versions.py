"""What differs in older versions of `d20`."""

from tussle.rules import Overlay

VERSION_1 = Overlay(version=1, core_version=1, saves=("save_vs_pain",))
