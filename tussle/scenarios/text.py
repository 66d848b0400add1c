"""A file's bytes as text, however the editor saved them."""

import codecs
import re
from pathlib import Path

from tussle import limits
from tussle.errors import Invalid, TooLarge

# UTF-32 comes first because its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_WINDOWS_CHARACTERS = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", errors="replace") for byte in range(128, 256)
}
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
    if encoding := _wide_encoding(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            raise Invalid(f"{file}: not a text file, or cut short. Save it as UTF-8.") from None
    else:
        text = data.decode("utf-8", errors="surrogateescape")
        if not text.isascii():
            text = text.translate(_WINDOWS_CHARACTERS)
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


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # The punctuation of YAML and JSON is ASCII, which in UTF-16 is half zero bytes.
    start = data[:4096].rstrip(b"\0")
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) // 20:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None
