"""Responses that a browser saves as a file."""

import re
import unicodedata
from urllib.parse import quote

from starlette.responses import Response


def saved_as(name: str, suffix: str) -> dict[str, str]:
    """The header that names a download after users' text."""
    stem = "-".join(re.findall(r"\w+", name.lower()))[:80] or "voidtable"
    plain = re.sub(r"[^\w-]", "", unicodedata.normalize("NFKD", stem), flags=re.ASCII)
    return {
        "content-disposition": f"attachment; filename=\"{plain}{suffix}\"; filename*=UTF-8''{quote(stem)}{suffix}"
    }


def attachment(content: str | bytes, media_type: str, name: str, suffix: str) -> Response:
    return Response(content, headers=saved_as(name, suffix), media_type=media_type)
