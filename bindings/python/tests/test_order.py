"""`talchul.Order` must declare the same fields and names as the core's order."""

import re
from typing import Any, get_args, get_type_hints

import pytest

import talchul
from talchul import InputError, _core


def choices_after_refusing(fields: dict[str, Any]) -> set[str]:
    """Return the words that the core offers in place of the unknown word "?"."""
    with pytest.raises(InputError) as refusal:
        _core.Order(fields, None, [])
    return set(re.findall(r"`([a-z_-]+)`", str(refusal.value)))


def test_the_order_has_the_fields_of_the_core() -> None:
    declared = {name.removesuffix("_") for name in talchul.Order.__annotations__}
    only_in_python = {"problem", "exclude", "water", "blocks"}
    arguments_of_generate = {"count", "seed"}
    assert (declared - only_in_python) | arguments_of_generate == choices_after_refusing({"?": 1})


@pytest.mark.parametrize("field", ["motion", "goal"])
def test_the_order_has_the_names_of_the_core(field: str) -> None:
    declared = get_args(get_type_hints(talchul.Order)[field])
    assert set(declared) == choices_after_refusing({field: "?"})


@pytest.mark.parametrize(
    ("order", "error", "words"),
    [
        ({"rows": 0}, InputError, "rows must be at least 1, not 0"),
        ({"keys": -1}, InputError, "keys must be at least 0, not -1"),
        ({"climbs": 1 << 20}, InputError, "climbs=1048576 is too large"),
        ({"motion": "tlt"}, InputError, "did you mean `tilt`"),
        ({"moves": "5..3"}, InputError, "5 to 3, is empty"),
        ({"moves": range(1, 9, 2)}, InputError, "a range"),
        ({"with_": "keys", "keys": 0}, InputError, "with_ has keys, but keys=0"),
        ({"rows": "5"}, TypeError, "rows"),
        ({"rows": 5.0}, TypeError, "integer"),
        ({"row": 5}, TypeError, "an order has no 'row'"),
    ],
)
def test_a_bad_field_is_explained(
    order: dict[str, Any], error: type[Exception], words: str
) -> None:
    with pytest.raises(error, match=words):
        talchul.generate(**order)


@pytest.mark.parametrize("moves", [6, "6", "6..6", (6, 6), [6, 6], range(6, 7)])
def test_a_range_may_be_written_in_several_ways(moves: Any) -> None:
    [level] = talchul.generate(rows=5, cols=5, moves=moves, seed=1)
    assert talchul.solve(level).moves == 6
