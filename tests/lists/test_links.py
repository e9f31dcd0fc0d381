"""Legion HQ's share links. They are parsed, and never opened."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

import enfilade
from enfilade.legion import read_list

SITE = "https://legionhq2.com/list"
LINK = f"{SITE}/empire/1000:1at000,2ayej000,1az0000,bl"
UNITS = ["Darth Vader", *["Stormtroopers + DLT-19 Stormtrooper"] * 2, "Snowtroopers"]


def names(army):
    return [unit.name for unit in army.fielded()]


@pytest.mark.parametrize(
    "source",
    [
        LINK,
        f"<{LINK}>",
        f"{LINK}\r\n",
        f"{LINK}?from=chat",
        LINK.removeprefix("https://"),
        LINK.replace(",", "%2C").replace("1000:", "1000%3A"),
        LINK.replace("1000:", ""),
    ],
)
def test_a_link_holds_its_list(source):
    army = read_list(source)
    assert (names(army), army.faction, army.notes) == (UNITS, "empire", ())
    assert [card.name for card in army.commands] == ["Ambush"]


def test_a_link_is_an_argument_or_a_files_text(cli, tmp_path):
    link = LINK.removesuffix(",bl")
    (tmp_path / "mine.txt").write_text(f"Try [this one]({link})!\n")
    direct, saved = cli("check", link), cli("check", tmp_path / "mine.txt")
    assert (direct.status, saved.status) == (0, 0)
    assert "Legal: 4 units" in direct.out
    assert "outside the link" in saved.out


def test_a_link_serves_a_matchup_and_a_battle(cli):
    link = f"{SITE}/empire/1000:1at,2ayej{'0' * 200}"
    assert "Stormtroopers + DLT-19" in cli("matchup", link, "Rebel Troopers", "--json").out
    battle = enfilade.load_battle({"rules": "legion-2026", "sides": [{"list": link}, {"units": ["AT-RT"]}]})
    assert [unit.side for unit in battle.units] == [0, 0, 0, 1]


def test_a_written_list_comes_before_its_link():
    assert names(read_list(f"Darth Vader\nAT-ST\n{LINK}")) == ["Darth Vader", "AT-ST"]


def test_the_limit_and_the_battle_force():
    verdict = enfilade.check(f"{SITE}/empire/600:bf:1at,2az")
    assert (verdict.format, verdict.army.battle_force, verdict.legal) == ("recon", "Blizzard Force", True)
    assert enfilade.check(f"{SITE}/empire/800:1at,3az").format == "escalation"
    assert len(read_list(f"{SITE}/empire/1600:1at,10az").entries) == 11
    assert (
        "'zz' is not a known battle force" in enfilade.check(f"{SITE}/empire/600:zz:1at").problems[0].message
    )


def test_an_id_means_one_card_or_none():
    problems = read_list(f"{SITE}/empire/1000:1ZZ,1ayat,ay").problems
    assert [problem.message for problem in problems] == [
        "part 1: 'ZZ' is not a known unit",
        "part 2: 'Darth Vader, Dark Lord of the Sith' is not a known upgrade",
        "part 3: 'Stormtroopers' is not a known command card",
    ]


def test_a_counterpart_joins_its_unit(real_cards):
    assert names(read_list(f"{SITE}/rebels/1000:1jg0+1ji", cards=real_cards)) == ["R2-D2 + C-3PO"]


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        (f"{SITE}/12345", "saved on Legion HQ"),
        (f"{SITE}/empire/1000:1at000,2aye", "cut short"),
        (f"{SITE}/empire/1000:", "holds no units"),
        ("https://builder.example/legion/p1uEMuEM", "opens none"),
    ],
)
def test_a_link_without_a_whole_list_is_refused(link, cause):
    with pytest.raises(enfilade.Error, match=cause):
        read_list(link)


@given(
    st.lists(st.sampled_from([*"019,:+/%_", "at", "ay", "ej", "bi", "bf", "empire/", "1000:", "%00", "%ff"]))
)
def test_any_link_gives_a_verdict_or_a_refusal(parts):
    with contextlib.suppress(enfilade.Error):
        verdict = enfilade.check(f"{SITE}/{''.join(parts)}")
        assert all(unit.matched for unit in verdict.units) or not verdict.legal


def test_a_link_that_was_wrapped_is_read_whole():
    head, tail = f"{SITE}/empire/1000:1at,", "2ayej0"
    for cut in (f"{head}\n{tail}", f"{head}{tail[:2]}\r\n{tail[2:]}\r\n"):
        assert names(read_list(cut)) == names(read_list(head + tail))
