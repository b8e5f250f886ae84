"""What must hold for any input to a parser. The fuzzer and the property tests share these."""

from arkadia_client.protocol import limits
from arkadia_rules.notation import NotationError, parse, spell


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
