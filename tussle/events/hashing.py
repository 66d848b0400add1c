"""SHA-256 for short messages, on which hashlib spends half of its time in setting up."""

from collections.abc import Callable

import stringzilla  # type: ignore[import-not-found]

sha256: Callable[[bytes], bytes] = stringzilla.sha256
hmac_sha256: Callable[[bytes, bytes], bytes] = stringzilla.hmac_sha256
