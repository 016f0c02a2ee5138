"""Uploaded photos, and the file ids by which they are sent again."""

import io
from collections import deque
from dataclasses import dataclass, field

from PIL import Image

from bot.local_telegram.recent import Recent
from bot.local_telegram.wire import Json, bad_request

MAX_BYTES = 10 * 1024 * 1024
MAX_SIDES = 10_000
MAX_RATIO = 20
KEPT_WHOLE = 500
KEPT_BY_ID = 50_000


@dataclass(eq=False, slots=True)
class Photo:
    file_id: str
    width: int
    height: int
    mime: str
    data: bytes = field(repr=False)  # Emptied once KEPT_WHOLE newer photos have been uploaded.

    def wire(self) -> list[Json]:
        ids = {"file_id": self.file_id, "file_unique_id": f"unique-{self.file_id}"}
        return [ids | {"width": self.width, "height": self.height}]


class Album:
    def __init__(self) -> None:
        self.uploads = 0
        self.photos: Recent[str, Photo] = Recent(KEPT_BY_ID)
        self._whole: deque[Photo] = deque()

    def resolve(self, reference: str, files: dict[str, bytes]) -> Photo:
        """The photo behind a file id or an `attach://` name. Addresses are never fetched."""
        if not reference:
            raise bad_request("there is no photo in the request")
        if (data := files.get(reference.removeprefix("attach://"))) is not None:
            return self._upload(data)
        if reference not in self.photos:
            raise bad_request("wrong file identifier/HTTP URL specified")
        return self.photos[reference]

    def _upload(self, data: bytes) -> Photo:
        if not data:
            raise bad_request("file must be non-empty")
        if len(data) > MAX_BYTES:
            raise bad_request(f"file of size {len(data)} bytes is too big for a photo")
        try:
            with Image.open(io.BytesIO(data)) as image:
                (width, height), mime = image.size, Image.MIME.get(image.format or "", "image/png")
        except (OSError, Image.DecompressionBombError):
            raise bad_request("IMAGE_PROCESS_FAILED") from None
        if width + height > MAX_SIDES or max(width, height) > MAX_RATIO * min(width, height):
            raise bad_request("PHOTO_INVALID_DIMENSIONS")
        self.uploads += 1
        photo = Photo(f"photo-{self.uploads}", width, height, mime, data)
        self.photos[photo.file_id] = photo
        self._whole.append(photo)
        if len(self._whole) > KEPT_WHOLE:
            self._whole.popleft().data = b""
        return photo
