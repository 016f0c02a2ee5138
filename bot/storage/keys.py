"""Redis key names. docs/data.md lists them all.

Every key belongs to a subject, such as `user:…` or `club:…`, and carries that subject's hash tag, so that
one script can touch all of a subject's keys on Redis Cluster too.
"""

import zlib
from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")

PREFIX = "gin:"
TAGS = range(16)
"""Part of the stored format: another number would move every key."""


def tag_of(subject: str) -> int:
    return zlib.crc32(subject.encode()) % len(TAGS)


def by_tag(items: Iterable[T], subject_of: Callable[[T], str]) -> dict[int, list[T]]:
    """Group items by their hash tag, so that one script can touch each group."""
    groups: dict[int, list[T]] = {}
    for item in items:
        groups.setdefault(tag_of(subject_of(item)), []).append(item)
    return groups


def tagged(tag: int, name: str) -> str:
    return f"{PREFIX}{{{tag}}}:{name}"


def key(subject: str, part: str = "") -> str:
    return tagged(tag_of(subject), f"{subject}:{part}" if part else subject)


def user(user_id: int) -> str:
    return f"user:{user_id}"


def of_user(user_id: int, part: str = "") -> str:
    return key(user(user_id), part)


def of_club(club_id: int, part: str = "") -> str:
    return key(club(club_id), part)


def club(club_id: int) -> str:
    return f"club:{club_id}"


def handle(username: str) -> str:
    """The subject for someone known only by an @mention."""
    return f"handle:{username.lower()}"


def kind_of(subject: str) -> str:
    return subject.partition(":")[0]


def id_of(subject: str) -> str:
    return subject.partition(":")[2]
