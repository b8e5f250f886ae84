"""What must hold for any input to a parser. The fuzzer and the property tests share these."""

from arkadia_client.protocol import limits
from arkadia_rules.notation import NotationError, parse, spell
from arkadia_server.api.parsing import refusal_of
from arkadia_server.importing.reading import read_file
from arkadia_server.refusals import Refusal


def typed_roll(text):
    try:
        roll = parse(text)
    except NotationError as error:
        check_refused_roll(text, error)
    else:
        spelt = spell(roll)
        assert len(spelt) > limits.LABEL_LENGTH or parse(spelt) == roll


def check_refused_roll(text, error):
    assert 0 <= error.position <= error.position + error.length <= len(text)
    assert error.message.en != error.message.fr
    assert " ".join(error.message.en.split()).isprintable()


def imported_file(data):
    try:
        reading = read_file(data, refusal_of, skip_unknown=len(data) % 2 == 0)
    except Refusal as refusal:
        check_refused_file(refusal)
    else:
        assert 1 <= len(reading.sheets) <= limits.IMPORT_SHEETS


def check_refused_file(refusal):
    assert refusal.code in ("invalid", "too_large")
    assert len(refusal.message.en.encode()) < 20_000
