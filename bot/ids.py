"""Short ids that fit callback data and deep links."""

import base64


def short_id(digest: bytes) -> str:
    """A digest's first 80 bits, as 16 letters and digits."""
    return base64.b32encode(digest[:10]).decode().lower()
