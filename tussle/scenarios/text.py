"""A file's bytes as text, however the editor saved them."""

import logging
import re
from pathlib import Path

from tussle import limits
from tussle.errors import Invalid, TooLarge

notices = logging.getLogger("tussle.scenarios")
"""Gets a warning for each thing that was assumed or repaired in a file."""

_UTFS = (
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "utf-32-le",
    "utf-32-be",
)
# One name is little evidence, so each further code page would misread more Western names.
_CODE_PAGES = {"cp1252": "Windows-1252 (Western)", "cp1251": "Windows-1251 (Cyrillic)"}
# Field names are English in any encoding, and would outvote the few words that tell.
_ASCII_LINES = re.compile(rb"(?m)^[\x01-\x7f]+$")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")


def read_bytes(path: Path) -> bytes:
    """Reads no further than the size limit, so that an endless pipe is refused too."""
    try:
        with path.open("rb") as file:
            return file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise Invalid(f"{path}: cannot be read: {error.strerror}.") from None


def decode(data: bytes, file: str) -> str:
    """Text with `\\n` between its lines and no byte order marks."""
    import chardet  # Here, since most commands read no file and would start more slowly.

    if len(data) > limits.FILE_BYTES:
        raise TooLarge(f"{file}: larger than {limits.FILE_BYTES // 2**20} MiB. Split it.")
    encoding = chardet.detect(
        _ASCII_LINES.sub(b"", data),
        max_bytes=limits.FILE_BYTES,
        include_encodings=(*_UTFS, *_CODE_PAGES),
        compat_names=False,
    )["encoding"]
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        raise Invalid(f"{file}: not a text file, or cut short. Save it as UTF-8.") from None
    if encoding in _CODE_PAGES:
        notices.warning(
            "%s: not UTF-8, so it was read as %s. If a name looks wrong, save the file as UTF-8.",
            file,
            _CODE_PAGES[encoding],
        )
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    # Files that were joined end to end have a mark at the start of each.
    text = re.sub(r"(?m)^\ufeff+", "", text).rstrip("\x00\x1a")
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        column = control.start() - text.rfind("\n", 0, control.start())
        raise Invalid(
            f"{file}:{line}:{column}: the control character U+{ord(control[0]):04X} has no place"
            " in a text file. Remove it, or save the file as plain text."
        )
    return text
