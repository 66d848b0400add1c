"""A file's bytes as text, in whichever UTF and with whichever line ends they were saved."""

import json
import logging
import re
from pathlib import Path

from tussle import limits
from tussle.errors import Invalid, TooLarge

notices = logging.getLogger("tussle.scenarios")
"""Gets a warning for each thing that was repaired in a file."""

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
    if len(data) > limits.FILE_BYTES:
        raise TooLarge(f"{file}: larger than {limits.FILE_BYTES // 2**20} MiB. Split it.")
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        place = _place_after(error.object[: error.start].decode(error.encoding), file)
        raise Invalid(f"{place}: this is not UTF-8. If it is text, save it as UTF-8.") from None
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    # Files that were joined end to end have a mark at the start of each.
    text = re.sub(r"(?m)^\ufeff+", "", text).rstrip("\x00\x1a")
    if control := _CONTROL.search(text):
        raise Invalid(
            f"{_place_after(text[: control.start()], file)}: the control character"
            f" U+{ord(control[0]):04X} has no place in a text file. Remove it, or save the file as"
            " plain text."
        )
    return text


def _place_after(text: str, file: str) -> str:
    lines = re.split(r"\r\n?|\n", text.lstrip("\ufeff"))
    return f"{file}:{len(lines)}:{len(lines[-1]) + 1}"
