from typing import Annotated, ClassVar, Literal

import numpy as np
import pytest

import enfilade
from enfilade._common import shapes, terrain
from enfilade._common.shapes import Name, Shape, between, parsed, up_to


class Wall(Shape):
    other_keys: ClassVar = {"nom": "name", "pv": "life"}

    name: Name
    cover: Literal["light", "heavy"] = "light"
    armor: Annotated[int, between(1, 9)] | None = None
    blocks_sight: bool = False
    height: Annotated[int, parsed(terrain.length)] = 0


class Yard(Shape):
    walls: Annotated[tuple[Wall, ...], up_to(2)] = ()
    label: str = ""


@pytest.mark.parametrize("armor", [3, 3.0, " 3 ", np.int8(3)])
def test_keys_words_and_numbers_are_read_as_people_write_them(armor):
    wall = {"Nom": " Low  wall", "COVER": "Heavy ", "armor": armor, "Blocks-Sight": "yes", "height": "2"}
    assert shapes.read(Yard, {"Walls": [wall], "label": None}) == Yard(
        (Wall("Low wall", "heavy", 3, True, 508),)
    )


@pytest.mark.parametrize(
    ("walls", "message"),
    [
        ([{}], "yard.walls[0].name: is missing"),
        ([{"nam": "a"}], "yard.walls[0].nam: 'nam' is not a known key. Did you mean 'name' or 'nom'?"),
        ([{"name": "a", "pv": None}], "yard.walls[0].pv: 'pv' is not a known key"),
        ([{"name": "a", "`": 1}], "yard.walls[0].: '' is not a known key"),
        ([{"name": "a", "nom": "a"}], "yard.walls[0].name: is given twice, under two names"),
        (
            [{"name": "a"}, {"name": "b", "armor": "10"}],
            "yard.walls[1].armor: must be between 1 and 9, not 10",
        ),
        ([{"name": "a", "armor": 10**40}], "yard.walls[0].armor: must be between 1 and 9, not a number"),
        ([{"name": "a", "armor": True}], "yard.walls[0].armor: must be a whole number, not True"),
        ([{"name": "a", "cover": "hevy"}], "yard.walls[0].cover: 'hevy' is not a known choice. Did you mean"),
        ([{"name": "a", "height": "tall"}], "yard.walls[0].height: must be a number of inches"),
        ([{}] * 3, "yard.walls: has 3 entries, and the limit is 2"),
        ([4], "yard.walls[0]: must be a table of keys and values, not 4"),
        ("a", "yard.walls: must be a list, not 'a'"),
    ],
)
def test_a_refusal_names_its_place_and_cause(walls, message):
    with pytest.raises(enfilade.Error) as refusal:
        shapes.read(Yard, {"walls": walls}, "yard")
    assert str(refusal.value).startswith(message)


def test_the_top_of_a_file_has_no_name():
    with pytest.raises(enfilade.Error, match=r"^label: must be text, not 4$"):
        shapes.read(Yard, {"label": 4})
