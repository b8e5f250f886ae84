import re

from hypothesis import given, settings
from hypothesis import strategies as st

from arkadia_rules.codes import ROLLABLE
from arkadia_rules.dice import DICE
from arkadia_rules.free import DiceGroup
from arkadia_rules.notation import Term, TypedDamage, TypedFree, TypedTest, TypedWear, parse, spell
from arkadia_rules.notation.privacy import only_asks_for_privacy
from tests.fuzz.targets import typed_roll

PIECES = [
    "d20", "2d6", "d%", "d", "kh", "kl1", "k", "+", "-", "−", " ", "\u00a0", "FOR", "dextérité",
    "corps à corps", "perception", "DC", "DD", ">=", ">", "12", "0", "av", "dis", "dégâts",
    "usure", "/gr", "#", '"', "«", "»", "\n", "\u0301", "\u200b", "œ", "²", "٢",
]  # fmt: skip
near_rolls = st.lists(st.sampled_from(PIECES), max_size=9).map("".join)
one_line = (near_rolls | st.text(max_size=30)).map(lambda text: " ".join(text.split())).filter(bool)

signs = st.sampled_from([1, -1])
values = st.builds(Term, st.sampled_from(ROLLABLE), signs)
numbers = st.builds(Term, st.none(), st.integers(-1000, 1000))
edges = st.sampled_from(["plain", "advantage", "disadvantage"])
common = {
    "visibility": st.sampled_from([None, "public", "private", "blind", "secret"]),
    "label": st.none() | one_line.filter(lambda label: not only_asks_for_privacy(label)),
}


@st.composite
def dice_groups(draw):
    count = draw(st.integers(1, 25))
    keep = draw(st.integers(1, count))
    highest = keep == count or draw(st.booleans())
    return DiceGroup(count, draw(st.integers(1, 1000)), keep, highest, draw(signs))


def some(items, least):
    return st.lists(items, min_size=least, max_size=4).map(tuple)


rolls = st.one_of(
    st.builds(TypedTest, some(values | numbers, 0), st.integers(-99, 99), edge=edges, **common),
    st.builds(TypedTest, some(values, 1), st.none(), edge=edges, **common),
    st.builds(TypedFree, some(dice_groups(), 1), some(numbers, 0), **common),
    st.builds(TypedFree, some(dice_groups(), 2), some(values | numbers, 0), **common),
    st.builds(TypedDamage, st.sampled_from(DICE), edge=edges, **common),
    st.builds(TypedWear, one_line, edge=edges, **common),
)


@settings(max_examples=500)
@given(near_rolls | st.text())
def test_any_text_gives_a_roll_or_a_clean_refusal(text):
    typed_roll(text)


@settings(max_examples=300)
@given(rolls)
def test_a_spelt_roll_reads_back_the_same(roll):
    assert parse(spell(roll)) == roll


@given(
    st.builds(TypedTest, some(values | numbers, 0), st.integers(0, 99), edge=edges),
    st.sampled_from(["", "  ", "\t", "\u00a0", "\u202f"]),
    st.sampled_from([str.upper, str.lower, str.title]),
)
def test_case_and_spaces_between_parts_make_no_difference(roll, space, recase):
    parts = re.findall(r"\w+|[+-]", spell(roll))
    assert parse(recase(space.join(parts))) == roll
