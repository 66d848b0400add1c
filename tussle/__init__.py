"""Tussle referees close combat. `Fight` plays in process; `tussle.client` talks to a service."""

from tussle.errors import Refused
from tussle.fight import Fight

__all__ = ["Fight", "Refused"]
