"""The converter of format 1, on what the released version stored."""

import json

import pytest

from bot.errors import Damaged
from bot.features.match.rules.origin import CHALLENGE
from bot.features.match.store.records import MATCH, RECORDS
from bot.storage.codec import FORMAT
from tests.support import TESTS

FIXTURE = TESTS / "fixtures" / "format-1.json"
STORED = {
    key.split(":", 2)[2]: entry["value"]
    for key, entry in json.loads(FIXTURE.read_text(encoding="utf-8"))["redis"].items()
    if ":match:" in key
}


def keeps(new, old):
    """Whether all of the old JSON is in the new, which may have more fields at any depth."""
    if isinstance(old, dict):
        return all(name in new and keeps(new[name], value) for name, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(keeps, new, old))
    return new == old


def test_the_fixture_has_challenges_running_matches_and_finished_ones():
    records = [RECORDS.load(stored["record"], subject) for subject, stored in STORED.items()]

    assert {(record.is_open, record.is_playing) for record in records} == {
        (True, False),
        (False, True),
        (False, False),
    }


@pytest.mark.parametrize("subject", STORED)
def test_a_record_keeps_every_field_and_becomes_a_challenge(subject):
    old = json.loads(STORED[subject]["record"])
    record = MATCH.parse(STORED[subject]["record"], STORED[subject]["rev"], subject)
    new = json.loads(RECORDS.dump(record))

    assert (old.pop("format"), new.pop("format")) == (1, FORMAT)
    assert keeps(new, old)
    assert record.origin == CHALLENGE
    assert RECORDS.load(RECORDS.dump(record), subject) == record


@pytest.mark.parametrize("text", ['{"format":1}', '{"format":1,', "[1]", '{"format":0}', ""])
def test_what_cannot_be_converted_is_called_damaged(text):
    with pytest.raises(Damaged):
        RECORDS.load(text, "match:x")
