"""Fixtures for the folders that test the Mini App."""

import pytest

HANDS = {
    "first": "7c 7d 7h 3s 4s 5s Jd Qd Kc 2c",
    "second": "9c 9h 4c 2h Ah Th Qs 8d 5d 3h",
    "upcard": "6s",
    "stock": "Ks Jh 6c 8c Tc Kh Kd",
}


@pytest.fixture
def has_app():
    return True


@pytest.fixture
async def match(stage):
    """The id of a match in which Аня is to move, with two minutes for a turn."""
    stage.rig(**HANDS)
    await stage.begin("2 минуты")
    return (await stage.record()).id
