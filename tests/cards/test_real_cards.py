"""Legion HQ's own file, which the project does not hold."""

import enfilade
from enfilade.cards import Keyword, builtin, fields
from enfilade.cli.card_text import describe


def test_every_card_loads_or_is_reported(real_cards):
    assert len(real_cards.units) == 177
    assert [problem.split(" (")[0] for problem in real_cards.problems] == ["Han & Chewie"]
    assert sum(card.slot != "counterpart" for card in real_cards.upgrades) == 434


def test_every_card_has_a_name_of_its_own(real_cards):
    for kind in fields.KINDS:
        names = real_cards._names(kind)
        assert [card.id for card in names.cards if names.exactly(names.label(card)) != [card]] == []
        assert all(card.name in describe(card) for card in names.cards)


def test_no_keyword_is_unknown(real_cards):
    assert enfilade.cards.coverage(cards=real_cards).unmodelled == {}


def profile(unit):
    weapons = [
        {(w.dice, w.range, frozenset(w.keywords) - {Keyword("cycle")}) for w in mini.weapons}
        for mini in unit.minis
    ]
    stats = [getattr(unit.card, key) for key in ("defense", "health", "resilience", "base_mm")]
    keywords = {(keyword.name, keyword.x) for keyword in unit.keywords + unit.effects}
    return (
        unit.points,
        unit.speed,
        unit.courage,
        unit.attack_surge,
        unit.defense_surge,
        stats,
        keywords,
        weapons,
    )


def test_the_supplemented_cards_agree_with_the_built_in_ones(real_cards):
    starter = builtin()
    for card in starter.units:
        ours, theirs = starter.field(card), real_cards.field(card.full_name, faction=card.faction)
        assert profile(theirs) == profile(ours), card.name
        for upgrade in (upgrade for upgrade in starter.upgrades if not ours.misfit(upgrade)):
            equipped = real_cards.field(theirs, [upgrade.name]), starter.field(ours, [upgrade.name])
            assert profile(equipped[0]) == profile(equipped[1]), (card.name, upgrade.name)
