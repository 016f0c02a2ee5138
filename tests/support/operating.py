"""A stage with an operator, who plays in no match."""

import pytest


@pytest.fixture
async def olga(stage):
    olga = stage.telegram.user("Ольга", username="olga")
    stage.group.add(olga)
    await stage.stop()
    stage.settings |= {"admin_ids": [olga.id], "support_contact": "@help_desk <24/7>"}
    await stage.start()
    return olga
