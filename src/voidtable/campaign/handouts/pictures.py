"""Pictures are known by their first bytes, and kept apart from the journal under their digest."""

import re
from hashlib import sha256

from voidtable.engine.fields import MAX_UPLOAD
from voidtable.errors import Invalid

MAX_PICTURE = MAX_UPLOAD
# All of a campaign's pictures. Removed ones count, since an undo brings them back.
MAX_PICTURES = 300 * 10**6
_SIGNATURES = {
    "image/png": rb"\x89PNG\r\n\x1a\n....IHDR",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/gif": rb"GIF8[79]a",
    "image/webp": rb"RIFF....WEBP",
}
MEDIA_TYPES = tuple(_SIGNATURES)


def media_type(picture: bytes) -> str:
    for name, signature in _SIGNATURES.items():
        if re.match(signature, picture, re.DOTALL):
            return name
    raise Invalid("picture: this is not a PNG, JPEG, GIF or WebP file. Save it as one of those.")


def digest_of(picture: bytes) -> str:
    return sha256(picture).hexdigest()
