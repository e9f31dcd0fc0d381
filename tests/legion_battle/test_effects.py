"""Every real card, battle force and keyword has its effect in a set position. The rows are in effects/."""

from collections import defaultdict
from functools import cache
from pathlib import Path

import pytest

from enfilade.reference.legion import keywords
from tests.legion_battle import vocabulary
from tests.legion_battle.drill_positions import TEXTS, Position
from tests.legion_battle.drills import Drill
from tests.legion_battle.test_ability_scripts import SHOWN


def read_rows(kind):
    """The positions and the scripts for each card, by its id, or for each keyword or battle force."""
    rows = defaultdict(list)
    for line in (Path(__file__).parent / "effects" / f"{kind}.txt").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            subject, position, script = map(str.strip, line.split("|"))
            for key in subject.split()[0].split(",") if kind in ("commands", "upgrades") else [subject]:
                rows[key].append((position, script))
    return rows


ROWS = {kind: read_rows(kind) for kind in (*TEXTS, "keywords", "words")}


@cache
def play(kind, key):
    """Plays a subject's rows, and gives the words and the abilities that were played."""
    with vocabulary.recording() as played:
        for position, script in ROWS[kind][key]:
            Drill(Position(kind, key, position, script).battle_file(), script).run()
    return played


@pytest.mark.bulk
@pytest.mark.parametrize(("kind", "key"), [(kind, key) for kind in TEXTS for key in ROWS[kind]])
def test_a_card_has_its_effects_and_none_of_its_abilities_is_left_out(kind, key):
    def is_on_the_card(power):
        if kind == "upgrades":
            return power.kind == "use" and (power.holder.number, power.option) == (0, 0)
        return power.holder is None

    acted = {power.place for power in play(kind, key).powers if power.side == 0 and is_on_the_card(power)}
    text = TEXTS[kind][key]
    assert [one for place, one in enumerate(text.get("abilities", ())) if place not in acted] == []


@pytest.mark.parametrize("kind", TEXTS)
def test_every_card_with_abilities_has_a_row(kind):
    missing = {key: text.get("name") for key, text in TEXTS[kind].items() if text.get("abilities")}
    assert {key: name for key, name in missing.items() if key not in ROWS[kind]} == {}


def test_each_keyword_has_its_effect_and_no_row_of_use_keyword_is_left_out():
    acted = {
        power.option for key in ROWS["keywords"] for power in play("keywords", key).powers if power.is_a_row
    }
    assert [(row, name) for row, (name, _) in enumerate(keywords.ROWS) if row not in acted] == []


@pytest.mark.bulk
def test_every_word_of_the_vocabulary_has_a_script():
    played = SHOWN.union(*(play(kind, key) for kind, rows in ROWS.items() for key in rows))
    assert vocabulary.documented() - played == set()
