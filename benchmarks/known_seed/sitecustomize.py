"""Gives every fight of a measured process the seed of `Fight(seed="bench")`.

A service chooses its own seeds, and recorded commands are legal only with the dice that they met.
"""

import hashlib
import secrets

_KNOWN, _unknown = hashlib.sha256(b"bench").digest(), secrets.token_bytes
secrets.token_bytes = lambda nbytes=None: _KNOWN if nbytes == len(_KNOWN) else _unknown(nbytes)
