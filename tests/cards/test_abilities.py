"""Reading abilities from a user's file. What they do is tested with the battles and the pools."""

import pytest

import enfilade
from enfilade import Error, cards
from enfilade.cards import Ability, CardSet, UpgradeCard
from enfilade.cli.card_text import describe

COIN = """
[[upgrades]]
name = "Lucky Coin"
slot = "gear"
points = 3
abilities = [
  { when = "activation start", do = "gain dodge 2" },
  { when = "form pool", do = "keyword Pierce 1", until = "attack" },
]
"""


@pytest.fixture
def coin(tmp_path):
    (path := tmp_path / "coin.toml").write_text(COIN)
    return path


def with_ability(tmp_path, ability):
    (path := tmp_path / "house.toml").write_text(COIN.replace("},\n]", f"}},\n{ability}\n]"))
    return cards.load(path)


def test_a_users_card_acts_in_a_battle(coin):
    sides = [
        {"hand": [], "units": [{"unit": "Stormtroopers + Lucky Coin", "at": [20, 8]}]},
        {"hand": [], "units": [{"unit": "Rebel Troopers", "at": [20, 18]}]},
    ]
    state = enfilade.load_battle({"rules": "legion-2026", "sides": sides}, cards=coin, strict=True).start()
    dice = enfilade.play.Dice(1)
    while not (state["dice.attack.white"] and state["attack.unit"] == 0):
        dice.step(state, "heuristic/1")
    assert state["units.0.dodge"] >= 2
    assert state["dice.attack.pierce"] == 1


def test_cards_show_says_each_ability_in_words(cli, coin):
    shown = cli("cards", "show", "Lucky Coin", "--cards", coin).out
    assert "When this unit starts its activation: this unit gains 2 dodge tokens." in shown
    assert "When this unit forms an attack pool: this unit has Pierce 1 for the attack." in shown


@pytest.mark.parametrize(
    ("ability", "words"),
    [
        (
            Ability("always", "forbid orders from (not commander)"),
            "cannot take orders from any unit (not commander)",
        ),
        (Ability("always", "keep dodge 1"), "keeps up to 1 of its dodge tokens in the End Phase."),
        (
            Ability("hits known", "cancel hit 2", "allied", "ranged; hurt"),
            "if the attacker is in a ranged attack and this unit is wounded",
        ),
        (Ability("ordered", "gain aim 1 per wound"), "gains 1 aim token for each wound."),
        (Ability("ordered", "gain aim 1 per wound at most 3"), "for each wound (at most 3)."),
    ],
)
def test_an_abilitys_words_say_only_what_the_card_does(ability, words):
    assert words in describe(UpgradeCard("charm", "Charm", "gear", 1, abilities=(ability,)))


@pytest.mark.parametrize(
    ("card", "rules", "words"),
    [
        (
            "Force Push",
            "legion-2026",
            "1 enemy trooper unit (within range 1) may be moved by this card's player",
        ),
        ("Force Choke", "legion-2026", "not commander or operative"),
        ("Force Choke", "legion-2018", "not commander) suffers wounds on one chosen mini"),
        ("General Kenobi", "legion-2026", "Orders     its commander; 2 unit"),
        ("Standing Orders", "legion-2026", "returns to the hand"),
    ],
)
def test_cards_show_explains_effects_and_orders(cli, card, rules, words):
    assert words in cli("cards", "show", card, "--rules", rules).out


def test_abilities_are_stored_with_their_set(tmp_path):
    house = with_ability(
        tmp_path, '{ When = "Ordered", IF = ["wounded", "not engaged"], do = ["heal 1"], may = "yes" }'
    )
    expected = Ability("Ordered", "heal 1", condition="wounded; not engaged", may=True)
    assert CardSet.from_dict(house.to_dict()).upgrade("Lucky Coin").abilities[2] == expected


@pytest.mark.parametrize(
    ("ability", "key", "words"),
    [
        ('when = "activation strat", do = "gain aim 1"', "when", "Did you mean 'activation start'"),
        ('when = "ordered", do = "gian aim 1"', "do", "Did you mean 'gain'"),
        ('when = "ordered", do = "gain doge 1"', "do", "Did you mean 'dodge'"),
        ('when = "ordered", do = "keyword Peirce 1"', "do", "Did you mean 'Pierce'"),
        ('when = "ordered", do = "gain 2 dodge"', "do", "the token before its number"),
        ('when = "form pool", do = "add 2 red dice"', "do", "'add dice 2 red'"),
        ('when = "ordered", do = "gain aim 1", who = "1 friendly"', "who", "should say 'allied'"),
        ('when = "ordered", do = "gain aim 21"', "do", "a number from 1 to 20"),
        ('when = "ordered", do = "gain aim"', "do", "a number from 1 to 20"),
        ('when = "ordered", do = "gain aim 1 gain dodge 1"', "do", "Put ';' between steps"),
        ('when = "ordered", do = "gain aim X"', "do", "a number from 1 to 20"),
        ('when = "ordered", do = "keyword Charge", until = "rnd"', "until", "Did you mean 'round'"),
        ('when = "ordered", do = "gain aim 1", who = "1 enmy"', "who", "Did you mean 'enemy'"),
        ('when = "ordered", do = "gain aim 1", who = "defender"', "who", "no attacker or defender"),
        ('when = "ordered", do = "gain aim 1", cost = "exaust"', "cost", "Did you mean 'exhaust'"),
        ('when = "ordered", do = "gain aim 1", untill = "round"', "untill", "Did you mean 'until'"),
        ('when = "ordered"', "do", "is missing"),
        ('do = "gain aim 1"', "when", "is missing"),
        ('when = "played", do = "gain aim 1"', "when", "only a command card"),
        ('when = "setup", do = "gain aim 1", on = "enemy"', "on", "no unit has the moment"),
        ('when = "always", do = "gain aim 1"', "do", "does not last"),
        ('when = "form pool", do = "attack"', "do", "cannot interrupt a pool"),
        ('when = "form pool", do = "keyword Arsenal 2"', "do", "comes too late"),
        ('when = "ordered", do = "throw 2"', "do", "the one step of an action"),
        (f'when = "ordered", do = "{"gain aim 1; " * 17}"', "do", "limit of 16 steps"),
    ],
)
def test_a_bad_ability_is_refused_with_its_card_its_place_and_a_way_out(tmp_path, ability, key, words):
    with pytest.raises(Error) as refusal:
        with_ability(tmp_path, f"{{ {ability} }}")
    assert "Lucky Coin" in refusal.value.source
    assert refusal.value.field == f"abilities[2].{key}"
    assert words in str(refusal.value)


def test_a_battle_whose_lasting_effects_might_not_fit_is_refused():
    names = ["Pierce", "Impact", "Critical", "Lethal", "Precise", "Cover", "Armor", "Agile", "Tactical"]
    steps = [f"keyword {name} 1" for name in names]
    house = {"Stormtroopers": {"abilities": [{"when": "setup", "who": "each unit", "do": steps}]}}
    sides = [{"units": [{"unit": "Stormtroopers", "count": 18}]}] * 2
    with pytest.raises(Error, match="324 lasting effects at once, and the limit is 320"):
        enfilade.load_battle({"rules": "legion-2026", "cards": house, "sides": sides})
