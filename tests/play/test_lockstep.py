"""The harness notices each way in which a twin can differ. The games' own tests make the real comparison."""

import pytest

from enfilade.reference import lockstep
from tests.play.support import load, path_of

FAULTS = {
    "events": ("apply", lambda events: events[:-1]),
    "actor": ("actor", lambda actor: 0 if actor == 1 else actor),
    "fields.luck": ("fields", lambda fields: {**fields, "luck": 1}),
    "chance": (
        "menu",
        lambda menu: {action: weight + place for place, (action, weight) in enumerate(menu.items())},
    ),
    "actions that the other lacks": ("menu", lambda menu: {**menu, ("dance", 0, 0, 0, 0, 0, 0): 0}),
    "reference: legal": ("refusal", lambda rule: ""),
    "rounds": ("outcome", lambda outcome: {**outcome, "rounds": 99}),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_twin_is_caught(fault, monkeypatch):
    battle = load("helldorado-battle")
    twin = lockstep.twin_of(battle)
    method, spoil = FAULTS[fault]

    class Faulty:
        def __getattr__(self, name):
            if name != method:
                return getattr(twin, name)

            def spoiled(state, *arguments):
                spared = fault.startswith("actions") and twin.actor(state) == "chance"
                answer = getattr(twin, name)(state, *arguments)
                return answer if spared else spoil(answer)

            return spoiled

    monkeypatch.setattr(lockstep, "twin_of", lambda battle: Faulty())
    with pytest.raises(lockstep.Mismatch, match=fault) as caught:
        lockstep.compare(battle, 1, seed=2, start=4, players="heuristic")
    assert "game 4 of seed 2" in caught.value.__notes__[0]


def test_the_long_run_has_a_command(capsys):
    assert lockstep.main([str(path_of("helldorado-battle")), "--games", "1", "--players", "random"]) == 0
    assert "1 random games agree" in capsys.readouterr().out
    assert lockstep.main(["no-such-battle.toml"]) == 2
