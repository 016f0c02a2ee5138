"""Time zones, as an admin names them: a city, an IANA name, or an offset from UTC or Moscow."""

import re
from functools import cache
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

from babel import Locale

OFFSET = r"(utc|gmt|мск|msk)(?: ?([-+−]) ?([0-9]{1,2})(?::([0-9]{2}))?)?"

_MOSCOW, _MOSCOW_HOURS = "Europe/Moscow", 3
# The database has fixed zones for whole hours alone. These keep their offsets all year.
_PART_HOURS = {
    (3, 30): "Asia/Tehran", (4, 30): "Asia/Kabul", (5, 30): "Asia/Kolkata", (5, 45): "Asia/Kathmandu",
    (6, 30): "Asia/Yangon", (9, 30): "Australia/Darwin",
}  # fmt: skip
_OTHER_CITIES = {
    _MOSCOW: "санкт-петербург, петербург, питер, спб, казань, нижний новгород, ростов-на-дону, краснодар",
    "Asia/Yekaterinburg": "екб, челябинск, уфа, пермь, тюмень",
    "Asia/Vladivostok": "хабаровск",
    "Asia/Almaty": "астана, алма-ата",
}


def known(name: str | None) -> ZoneInfo | None:
    """The zone of a stored name, unless this system has no such zone."""
    try:
        return ZoneInfo(name) if name else None
    except (ZoneInfoNotFoundError, ValueError):
        return None


def zone_from(text: str) -> ZoneInfo | None:
    """The zone that someone has typed, if it is one."""
    offset = re.fullmatch(OFFSET, " ".join(text.lower().split()))
    if offset is None:
        return known(_by_name().get(_plain(text)))
    base, sign, hours, minutes = offset.groups()
    ahead = int(hours or 0) * (1 if sign == "+" else -1)
    if base in ("мск", "msk"):
        if not sign:
            return known(_MOSCOW)
        ahead += _MOSCOW_HOURS
    if int(minutes or 0):
        return known(_PART_HOURS.get((ahead, int(minutes))))
    return known(f"Etc/GMT{-ahead:+}" if ahead else "UTC")  # these names have the opposite sign


@cache
def _by_name() -> dict[str, str]:
    zones = sorted(zone for zone in available_timezones() if "/" in zone)
    names = {zone: zone for zone in zones}
    names |= {zone.rpartition("/")[2]: zone for zone in zones if not zone.startswith("Etc/")}
    names |= {about["city"]: zone for zone, about in Locale("ru").time_zones.items() if "city" in about}
    names |= {city: zone for zone, cities in _OTHER_CITIES.items() for city in cities.split(", ")}
    return {_plain(name): zone for name, zone in names.items()}


def _plain(name: str) -> str:
    return re.sub(r"[\s_.,]|-(?![0-9])", "", name.lower().replace("ё", "е"))
