import json

import enfilade
from enfilade.cards import builtin


def test_an_export_holds_the_cards_that_other_commands_would_use(cli, tmp_path):
    (tmp_path / "house.toml").write_text('[[units]]\nname = "Stormtroopers"\nminis = 6')
    path = tmp_path / "cards.json"
    assert cli("cards", "export", path).status == 0
    assert enfilade.cards.load(path).hash == builtin().hash
    ran = cli("cards", "export", path, "--cards", tmp_path / "house.toml", "--json")
    changed = enfilade.cards.load(path)
    assert (changed.unit("Stormtroopers").minis, changed.hash) == (6, json.loads(ran.out)["hash"])


def test_with_no_file_it_goes_to_standard_output(cli):
    assert (
        json.loads(cli("cards", "export", "--rules", "legion-2018").out) == builtin("legion-2018").to_dict()
    )


def test_it_does_not_replace_a_file_of_another_kind(cli, tmp_path):
    path = tmp_path / "cards.json"
    path.write_text('{"aa": {"cardName": "Luke"}}')
    ran = cli("cards", "export", path)
    assert ran.status != 0
    assert "not replaced" in ran.err
    assert "Luke" in path.read_text()
