"""Short ids that fit callback data and deep links."""

import base64


def short_id(digest: bytes) -> str:
    """80 bits that fit callback data and deep links."""
    return base64.b32encode(digest[:10]).decode().lower()
