"""A backup's rolls are checked as their own kind, and as strictly as the protocol says."""

import json

import pytest
from pydantic import ValidationError

from arkadia_client.verifying.shapes import id_of_entry
from tests.support.tabletop import Tabletop


@pytest.mark.parametrize("place", ["entry", "before", "opening"])
@pytest.mark.parametrize(
    "change", [{"kind": "wear"}, {"kind": "luck"}, {"masked": None}, {"total": "12"}]
)
def test_a_misshapen_roll_is_refused_wherever_it_is(place, change):
    table = Tabletop()
    table.gm.send("roll.test")
    entry = json.loads(table.records[-1].gm_entry)

    def holding(roll):
        fields = {
            "entry": {"roll": roll},
            "before": {"before": roll},
            "opening": {"opening": {"salt": "00", "roll": roll}},
        }
        return json.dumps(entry | fields[place]).encode()

    assert id_of_entry(holding(entry["roll"])) == entry["id"]
    with pytest.raises(ValidationError):
        id_of_entry(holding(entry["roll"] | change))
