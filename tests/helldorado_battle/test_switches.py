"""Each battle switch, turned from its default. The other files test the defaults."""

from tests.helldorado_battle.scene import HIT, MISS, TOUCH, Scene, fighter, lemure, officer

FAR = fighter("Far", 28, 28)
BESIDE = (10 + TOUCH, 10)
WALL = {"at": [14, 10], "size": [0.5, 2], "height": 1}


def ready(first, second, terrain=(), **switches):
    """The first side's first fighter has been activated."""
    return (
        Scene(first, second, terrain=terrain, switches=switches).begin().do("activate", first[0][0]["name"])
    )


def ghoul():
    return officer("Ghoul", 10, cmd=4, tint="dark", abilities="Bloodthirsty 2")


def gunner(**card):
    return officer("Gunner", 10, tir=2, range=12, **card)


def summoned(card, *foes, **switches):
    first = [officer("Witch", 10, lemures=["Imp"], cmd=2, tint="dark")]
    scene = Scene(first, [*foes, FAR], cards={"Imp": card}, switches=switches).begin()
    return scene.act("summon", "Witch", "Imp", to=BESIDE).act("wait", "Far")


def test_turns():
    assert Scene([ghoul()], [FAR], switches={"turns": 1}).begin().end_turn().state.finished


def test_holder_picks_starter():
    scene = Scene([FAR], [ghoul()], switches={"holder_picks_starter": False})
    assert (scene.state.side, scene.asked) == (1, {"activate"})


def test_dominance_by_points():
    first = [fighter("Red", 10, life=1, cost=50), officer("Chief", 3, cmd=1, tint="dark")]
    switches = {"dominance_by_points": False, "vae_victis_cap": 0}
    scene = Scene(first, [fighter("Blue", *BESIDE, life=1), FAR], switches=switches).begin()
    assert scene.act("melee", "Red", "Blue").roll(HIT, HIT).end_turn().state["dominance"] == 0


def test_lemures_count_for_dominance():
    second = [
        fighter("Imp", *BESIDE, **lemure() | {"life": 1, "cost": 5}),
        officer("Far", 28, cmd=3, tint="dark"),
    ]
    for count, holder in ((False, 1), (True, 0)):
        scene = ready([fighter("Red", 10)], second, lemures_count_for_dominance=count, vae_victis_cap=0)
        assert scene.do("melee", "Red", "Imp").roll(HIT, MISS).end_turn().state["dominance"] == holder


def test_lemures_count_for_passing():
    first = [fighter("Red", 3), fighter("Imp", 6, **lemure()), fighter("Wisp", 9, **lemure())]
    for count in (False, True):
        assert ready(first, [FAR], lemures_count_for_passing=count).do("wait", "Red").allows("pass") == count


def test_lemures_act_at_once():
    assert summoned(lemure(), lemures_act_at_once=False).state["round"] == 2


def test_lemures_return():
    scene = summoned(lemure("evanescent"), fighter("Foe", 15), lemures_return=True).act("cast", "Imp", "Foe")
    assert not scene.on_table("Imp")
    assert scene.end_turn().begin().act("summon", "Witch", "Imp", to=BESIDE).on_table("Imp")


def test_summon_cost():
    assert summoned(lemure(), summon_cost=2).tokens() == (0, 0)


def test_spells_ignore_pr():
    scene = summoned(lemure(damage=3), fighter("Foe", 15, pr=2), spells_ignore_pr=True)
    assert scene.act("cast", "Imp", "Foe")["Foe"]["life"] == 17


def test_curses_add_up():
    scene = summoned(lemure(cursed="3/1"), fighter("Foe", 15, cursed="3/2"), curses_add_up=True)
    assert scene.act("cast", "Imp", "Foe").curse("Foe") == (5, 2)


def test_frightening_cost_and_frightening_permanent():
    foe = fighter("Foe", 13, abilities="Frightening")
    scene = ready([ghoul()], [foe], frightening_cost=3, frightening_permanent=True)
    assert scene.do("assault", "Ghoul", "Foe", to=(13 - TOUCH, 10)).tokens("base") == (0, 1)


def test_bloodthirstys_three_effects_are_separate():
    foe = fighter("Foe", 12)
    scene = ready([ghoul()], [foe], bloodthirsty_teleports=False)
    assert scene.refuses("movement", "walk", "Ghoul", to=(14, 10)).allows("walk", "Ghoul", to=(4, 10))
    scene = ready([ghoul()], [foe], bloodthirsty_adds_dpt=False)
    assert scene.refuses("movement", "walk", "Ghoul", to=(5.9, 10)).allows("walk", "Ghoul", to=(14, 10))
    scene = ready([ghoul()], [fighter("Foe", *BESIDE)], bloodthirsty_vae_victis_cap=0)
    assert scene.do("melee", "Ghoul", "Foe").options == [0, 1, 2]


def test_vae_victis_needs_officer_and_vae_victis_defending():
    first, second = [fighter("Red", 10, cmd=1, tint="dark")], [officer("Foe", *BESIDE, cmd=1, tint="dark")]
    scene = ready(first, second, vae_victis_needs_officer=False, vae_victis_defending=False)
    assert scene.do("melee", "Red", "Foe").do("vae_victis", "Red", option=1).asked == {"roll"}


def test_disengage_attack_and_teleport_leaves_freely():
    for switch in ({"disengage_attack": False}, {"teleport_leaves_freely": True}):
        scene = ready([ghoul()], [fighter("Foe", *BESIDE)], **switch).do("disengage", "Ghoul", to=(7, 10))
        assert (scene.told("strike"), scene.told("moved")) == ([], ["Ghoul"])


def test_walk_then_shoot():
    scene = ready([gunner()], [fighter("Foe", 26)], walk_then_shoot=True).do("walk", "Gunner", to=(14, 10))
    assert scene.asked == {"shoot", "wait"}


def test_shoot_into_melee():
    scene = ready([gunner(), fighter("Ally", 15, 10 + TOUCH)], [fighter("Foe", 15)], shoot_into_melee=True)
    assert scene.allows("shoot", "Gunner", "Foe")


def test_wounded_dpt_and_wounded_tir():
    scene = ready([gunner(wounded_at=5, wounds_taken=15)], [fighter("Foe", 15)], wounded_dpt=3, wounded_tir=1)
    assert scene.refuses("movement", "walk", "Gunner", to=(8.9, 10)).allows("walk", "Gunner", to=(9, 10))
    assert scene.do("shoot", "Gunner", "Foe").pool("Gunner") == 1


def test_difficult_divisor():
    scene = ready([gunner()], [FAR], [WALL | {"going": "difficult"}], difficult_divisor=1)
    assert scene.allows("walk", "Gunner", to=(14, 10))


def test_light_cover_pr_and_heavy_cover_pr():
    for cover, life in (("light", 20 - (4 - 1)), ("heavy", 20 - (4 - 3))):
        scene = ready(
            [gunner()], [fighter("Foe", 15)], [WALL | {"cover": cover}], light_cover_pr=1, heavy_cover_pr=3
        )
        assert scene.do("shoot", "Gunner", "Foe").roll(HIT, HIT)["Foe"]["life"] == life


def test_figure_height():
    for millimetres, seen in ((25, False), (26, True)):
        scene = ready([gunner()], [fighter("Foe", 16)], [WALL], figure_height=millimetres)
        assert scene.allows("shoot", "Gunner", "Foe") == seen


def test_base_size():
    ready([gunner()], [fighter("Foe", *BESIDE)], base_size=25).refuses("engagement", "melee", "Gunner", "Foe")


def test_cover_reach():
    for reach, life in ((1, 20 - 4), (2, 20 - (4 - 2))):
        scene = ready([gunner()], [fighter("Foe", 16.5)], [WALL | {"cover": "light"}], cover_reach=reach)
        assert scene.do("shoot", "Gunner", "Foe").roll(HIT, HIT)["Foe"]["life"] == life


def test_move_through_allies():
    scene = ready([gunner(), fighter("Ally", 12)], [FAR], move_through_allies=False)
    assert scene.refuses("movement", "walk", "Gunner", to=(14, 10)).allows("walk", "Gunner", to=(6, 10))


def test_wipeout_loses():
    first, second = [fighter("Red", 10, life=1)], [fighter("Blue", *BESIDE, life=1, cost=50), FAR]
    for loses, winner in ((False, 0), (True, 1)):
        scene = ready(first, second, wipeout_loses=loses).do("melee", "Red", "Blue").roll(HIT, HIT)
        assert scene.state.outcome.winner == winner


def test_wipeout_ends():
    first, second = [fighter("Red", 10, life=1)], [fighter("Blue", *BESIDE, life=1)]
    scene = ready(first, second, wipeout_ends=False, turns=3).do("melee", "Red", "Blue").roll(HIT, HIT)
    assert (scene.state.finished, scene.state["round"]) == (False, 2)
    assert scene.begin().begin().state.finished


def test_orders_repeat():
    captain = officer("Captain", 10, cmd=3, tint="light", orders=[{"name": "Press", "cost": 1, "cbt": 1}])
    for repeat in (False, True):
        scene = Scene([captain, fighter("Ally", 12)], [FAR], switches={"orders_repeat": repeat}).begin()
        scene.do("order", "Captain", "Captain").refuses("order", "order", "Captain", "Captain")
        assert scene.allows("order", "Captain", "Ally") == repeat
