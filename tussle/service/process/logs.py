"""The log: one line for each record, on standard error, with secrets blanked."""

import json
import logging
import re
import sys
from collections.abc import Iterable
from datetime import UTC, datetime
from urllib.parse import unquote, unquote_plus

from tussle.printable import printable
from tussle.service.process.settings import Settings

BLANK = "[secret]"

# Nothing logs these on purpose, but another library's error message can quote anything.
_SHAPES = (
    r"tsl_[0-9a-f]{16}_[\w-]{43}",  # A token.
    r"(?<![0-9a-f])[0-9a-f]{64}(?![0-9a-f])",  # A seed or a signing key.
    r"(?<=://)[^\s/@]*:[^\s/]*(?=@)",  # The login in a URL.
)
_STANDARD = {*vars(logging.makeLogRecord({})), "message", "asctime", "color_message", "taskName"}


class Lines(logging.Formatter):
    """What a record was given as `extra` becomes fields of the line."""

    def __init__(self, secrets: Iterable[str], *, as_json: bool) -> None:
        super().__init__()
        known = sorted(filter(None, set(secrets)), key=len, reverse=True)
        self._secret = re.compile("|".join([*map(re.escape, known), *_SHAPES]))
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        level, message = record.levelname.lower(), self._clean(record.getMessage().strip())
        fields = {
            name: value if isinstance(value, int | float | None) else self._clean(str(value))
            for name, value in vars(record).items()
            if name not in _STANDARD
        }
        trace = self._clean(self.formatException(record.exc_info)) if record.exc_info else None
        if self._as_json:
            line = {"time": time, "level": level, "message": message, "logger": record.name}
            ending = {"exception": trace} if trace else {}
            return json.dumps({**line, "pid": record.process, **fields, **ending})
        words = [f"{time[11:19]} {level}: {message}", *(f"{k}={v!r}" for k, v in fields.items())]
        return "\n".join(map(printable, [" ".join(words), *(trace or "").splitlines()]))

    def _clean(self, text: str) -> str:
        return self._secret.sub(BLANK, text)


def configure(settings: Settings) -> None:
    """Each process calls it for itself. Other libraries log only their warnings and errors."""
    as_json = settings.log_format == "json" or (
        settings.log_format == "auto" and not sys.stderr.isatty()
    )
    handler = logging.StreamHandler()
    secrets = [settings.api_key or "", *_passwords(settings.redis_url or "")]
    handler.setFormatter(Lines(secrets, as_json=as_json))
    handler.setLevel(settings.log_level.upper())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("tussle").setLevel(settings.log_level.upper())
    logging.captureWarnings(True)


def _passwords(url: str) -> list[str]:
    spelled = re.findall(r"://[^:/@]*:(.*)@", url) + re.findall(r"password=([^&#]*)", url)
    return [form for each in spelled for form in (each, unquote(each), unquote_plus(each))]
