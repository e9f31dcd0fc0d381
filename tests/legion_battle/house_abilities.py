"""Makes up abilities from the whole vocabulary. One that the cards' reader refuses is drawn again."""

import random

from enfilade import Error
from enfilade.cards import fields
from enfilade.cards.model import COLOURS, FACTIONS, RANKS


def words(text):
    return tuple(" ".join(part.split()) for part in text.split(","))


NAMES = ("Ash", "Birch", "Cedar", "Damson", "Elm", "Fir")
IN_A_POOL = words("form pool, defend, attack rolled, hits known, defense rolled, wounds due, after guarding")
OF_AN_ATTACK = (*IN_A_POOL, "after defending", "after attack")
WITH_AN_ATTACKER = (*OF_AN_ATTACK, "wounded", "defeated")
WITH_IT = (
    *WITH_AN_ATTACKER,
    *words("""
        ordered, activation start, after rally, panics, activation end, after action, after move, recovered,
        gained, spent, chosen, force used
    """),
)
ACTIONS = ("action", "free action")
CHOSEN = (*ACTIONS, "issue orders", "order drawn")
MOMENTS = (
    *WITH_IT,
    *CHOSEN,
    *words("""
        always, always, always, always, setup, round start, revealed, played, command phase end, free action,
        activation phase start, activation phase end, end phase, form pool, after action, activation start
    """),
)
TOKENS = words("aim, dodge, surge, standby, suppression, ion, poison, immobilize, shield, observation")

# In these, X is drawn afresh each time. So are a green token, a face, a role and a name.
STATES = (
    *(rank.replace("_", " ") for rank in RANKS),
    *FACTIONS,
    *(f"with {token}" for token in TOKENS),
    *words("""
        trooper, vehicle, droid, clone, creature, emplacement, wookiee, ground, repulsor, mandalorian, allied,
        enemy, self, other, unit, ROLE, unique, small base, kin, namesake, stored GREEN, bounty, wounded,
        hurt, fallen, half wounded, damaged, wounds X, minis X, engaged, suppressed, panicked, undeployed,
        marked, marked, nominated, can ready, contesting, carrying, near objective, at home, near charge,
        ordered, own order, activated, facedown, active, moved, attacked, moves X, actions X, within X,
        within X, within half, in sight, engaged with ROLE, within X of ROLE, in sight of ROLE, in front,
        at the side, behind, success, rolled FACE, option X, flipped, exhausted, card used, divulged,
        just played, round X, pips equal, graffiti placed
    """),
)
TO_THE_NEXT_COMMA = words("""
    named NAME, named Ash the Old, named Guild, like Corps Trooper, like Non-Droid Trooper, like AI,
    carries NAME kit, carries force, with AI, with Guardian
""")
OF_THE_MOMENT = {
    **dict.fromkeys(
        OF_AN_ATTACK,
        words(
            "melee, ranged, one pool, weapon used, weapon alone, spent aim, spent dodge, wounding,"
            " killed, rolled FACE"
        ),
    ),
    **dict.fromkeys(("wounded", "defeated", "wounds due"), words("by attack, thinned, amount X")),
    **dict.fromkeys(("gained", "spent"), words("token GREEN, token standby, amount X")),
    "after action": tuple(f"{kind} action" for kind in words("aim, dodge, recover, standby, attack, move")),
    "ordered": ("by card",),
    "chosen": ("by Bolster", "by Aid"),
}
COUNTED = words("""
    wound, mini, lost mini, courage, spare courage, GREEN, suppression, stored GREEN, their wound, their mini,
    their GREEN, success, rolled FACE, rolled hit or crit, removed, amount, weapon, round, pip,
    defeated enemy, (enemy within X), suppression on (allied)
""")
FOR_THE_DICE = words("""
    Anti-Materiel X, Anti-Personnel X, Assault X, Blast, Critical X, High Velocity, Immobilize X,
    Immune: Deflect, Impact X, Ion X, Lethal X, Overwhelm, Pierce X, Poison X, Primitive, Ram X,
    Suppressive, Surge to Crit, Tow Cable, Duelist, Hold the Line, Jar'Kai Mastery, Jedi Hunter, Makashi
    Mastery, Marksman, Precise X, Sharpshooter X, Vaapad Mastery
""")
FOR_A_POOL = (
    *FOR_THE_DICE,
    *words("""
        Armor, Armor X, Block, Cover X, Danger Sense X, Deflect, Djem So Mastery, Duck and Cover,
        Hunter, Immune: Blast, Immune: Melee Pierce, Immune: Pierce, Impervious, Low Profile, Nimble,
        Outmaneuver, Shien Mastery, Soresu Mastery, Tenacity X, Tenacity X, Uncanny Luck X, Unconcerned,
        Death From Above, Dug In
    """),
)
FOR_EACH_WEAPON = words("Cumbersome, Spray, Versatile")
GIVABLE = (
    *FOR_A_POOL,
    *FOR_EACH_WEAPON,
    *words("""
        Agile X, AI: Aim, AI: Attack, AI: Dodge, AI: Move, Arsenal X, Barrage, Battle Meditation, Charge,
        Climbing Vehicle, Commanding Presence 4, Comms Jammer, Esteemed Leader, Expert Climber, Full Pivot,
        Guardian X, Guardian X, Gunslinger, Immune: Range 1 Weapons, Inspire X, Jump X, Long-Range Comlink,
        Master of the Force X, Ready X, Recharge X, Relentless, Reliable X, Scale, Scout X, Sentinel,
        Speeder X, Steady, Tactical X, Unhindered, Attack Run, Bolster X, Calculate Odds, Defend X,
        Demoralize X, Disciplined X, Fire Support, Generator X, Quick Thinking, Regenerate X, Reinforcements,
        Smoke X, Strategize X, Target X, Observe X, Ataru Mastery, Distract, Divine Influence, Enrage X,
        Exemplar, Incognito, Juyo Mastery, Latent Power, Mandalorians Are Stronger Together,
        Master Storyteller, Mechanized Infantry, One Step Ahead, Override, Ruthless, Self-Destruct X,
        Swashbuckler, Tempted, Unstoppable, Victory or Death, We Fight for Our Family, Allies of Convenience,
        Command Vehicle X, Compel, Cunning, Dauntless, Field Commander, Immune: Enemy Effects, Inconspicuous,
        Indomitable, Interrogate, Self-Preservation, We're Not Regs
    """),
)
RULES = words("""
    fearless, extra attack, actions twice, free actions twice, longer range 4, coordinate farther,
    orders reach X, one order, fewer pips, slow rally, courage farther, courage nearer,
    courage for affiliation, guards crits, guarded anyway, backed up anyway, close backup, weak aims,
    unshootable, hidden, survives, shields counterpart, spares force, spares gear, spends stock, downloads,
    first or last, names a draw
""")
# N is an amount.
LASTING = words("""
    add dice X COLOUR, add dice 1 white per wound, upgrade dice N, downgrade dice N, reroll dice N,
    add defense N, add defense X white, upgrade defense N, downgrade defense N, surge hit, surge crit,
    surge block, card weapon, speed +X, speed -1, speed X, courage +X, courage none, keep GREEN N,
    keep suppression 1, keep observation N, forbid attacks, forbid attack actions, forbid moves,
    forbid spending GREEN, forbid spending standby, forbid losing suppression, forbid rallying, forbid cover,
    forbid backup, forbid ai
""")
RELATIONS = words("""
    keyword Guardian X for, back up, must attack, coordinate, take orders from, forbid orders from,
    borrow 1 aim dodge surge from, borrow 1 GREEN from, borrow all GREEN from, borrow all aim dodge surge from
""")
STEPS = words("""
    gain TOKEN N, gain TOKEN N, gain GREEN N, gain suppression N, remove TOKEN N, remove TOKEN all,
    take TOKEN N from ROLE, store GREEN N, store wound N, unstore GREEN all, stock GREEN N, wound N,
    wound mini N, heal N, restore N, revive N, mend, move X, move X unhindered, pivot, push X, move action,
    jump X, attack action, recover, place nearby, place beside, place clear, attack, card attack, be attacked,
    be attacked with card, extra action, lose action, order, order by it, order by subject, return order,
    spend order, extra order token, activate, set aside, draw aside X, place smoke X, place graffiti X,
    place charge X, place charge 1; detonate X, detonate X, place bounty,
    roll N COLOUR attack for hit or crit, roll N red defense for block or surge, pick N, ready, flip card,
    expend card, ready any, ready upgrade, ready force, ready programming, discard upgrade, gain pass N,
    score N, mark, mark, unmark, nothing, defeat if half wounded
""")
OF_A_COMMAND_CARD = words("""
    return card, return card named Plan A, return card of NAME, keep in play, discard card, play first,
    pick 4; lock pips, card attack, card weapon
""")
STEPS_OF_THE_MOMENT = {
    "attack rolled": words("reroll all, turn hit to crit, turn blank to hit, turn surge to crit"),
    "defense rolled": ("reroll all",),
    "hits known": words("cancel hit N, cancel crit N, cancel any N"),
    "wounds due": words("prevent N, prevent all but 1"),
    "force used": ("cancel card",),
    "revealed": ("swap in", "reselect"),
    **dict.fromkeys(("gained", "spent"), words("gain that N, take that 1 from it, remove that 1")),
}
SPANS = ("attack", "move", "activation", "round", "game")


class Inventor:
    def __init__(self, seed):
        self.whim = random.Random(f"house {seed}")
        self.pick, self.between = self.whim.choice, self.whim.randint
        self.when = ""

    def chance(self, share):
        return self.whim.random() < share

    def filled(self, text):
        """With something drawn for each word in capitals."""
        draws = {
            "X": lambda: str(self.between(1, 3)),
            "+X": lambda: f"+{self.between(1, 2)}",
            "X)": lambda: f"{self.between(1, 3)})",
            "N": self.amount,
            "GREEN": lambda: self.pick(TOKENS[:3]),
            "TOKEN": lambda: self.pick(TOKENS),
            "COLOUR": lambda: self.pick(COLOURS),
            "FACE": lambda: self.pick(("blank", "surge", "hit", "crit", "block")),
            "ROLE": lambda: self.pick((*self.roles(), "last")),
            "NAME": lambda: self.pick(NAMES),
        }
        return " ".join(draws[word]() if word in draws else word for word in text.split())

    def one(self, among):
        return self.filled(self.pick(among))

    def keywords(self, among, most):
        return [self.one(among) for _ in range(self.between(0, most))]

    def bare(self, among):
        return self.pick(among).removesuffix(" X").removesuffix(" 4")

    def roles(self):
        roles = [
            "self",
            *["it"] * (self.when in WITH_IT),
            *["attacker", "defender"] * (self.when in WITH_AN_ATTACKER),
        ]
        return roles + ["source"] * (self.when in ("ordered", "chosen", "wounded", "defeated"))

    def test(self):
        if self.when in OF_THE_MOMENT and self.chance(0.4):
            return self.one(OF_THE_MOMENT[self.when])
        return f"has {self.between(1, 2)} ({self.tests()})" if self.chance(0.04) else self.one(STATES)

    def clause(self):
        if self.chance(0.12):
            tests = self.one(TO_THE_NEXT_COMMA) if self.chance(0.7) else f"with {self.bare(GIVABLE)}"
        else:
            tests = " or ".join(self.test() for _ in range(self.between(1, 4)))
        return f"not {tests}" if self.chance(0.5) else tests

    def tests(self):
        return ", ".join(self.clause() for _ in range(self.pick((1, 1, 1, 2))))

    def group(self):
        tests = self.pick(("allied", "enemy", "unit", "other allied", "enemy within 2", "allied within 2"))
        return f"{tests}, {self.clause()}" if self.chance(0.4) else tests

    def subject(self):
        if self.chance(0.35):
            return self.pick(self.roles())
        if self.when == "always" or self.chance(0.3):
            return f"each {self.group()}"
        extras = [
            word
            for word in ("repeating", "by the opponent", f"per {self.one(COUNTED)} at most 3")
            if self.chance(0.12)
        ]
        return ", ".join((f"{self.pick(('1', '1', '2', 'up to 1', 'up to 3'))} {self.group()}", *extras))

    def amount(self):
        if self.chance(0.25):
            return (
                f"{self.between(1, 2)} per {self.one(COUNTED)}"
                + f" at most {self.between(1, 3)}" * self.chance(0.6)
            )
        return str(self.pick((1, 1, 2, 3)))

    def lasting_step(self):
        among = FOR_A_POOL if self.when in IN_A_POOL else GIVABLE
        if self.when == "always" and self.chance(0.25):
            return f"{self.one(RELATIONS)} ({self.pick(('self', self.group()))})"
        kinds = [f"keyword {self.one(among)}", self.one(LASTING), f"rule {self.one(RULES)}"]
        step = self.pick((*kinds * 3, f"lose keyword {self.bare(among)}"))
        return step + f" for the {self.pick(SPANS)}" * (self.when != "always" and self.chance(0.15))

    def step(self, kind):
        if self.when in STEPS_OF_THE_MOMENT and self.chance(0.5):
            step = self.one(STEPS_OF_THE_MOMENT[self.when])
        elif self.when == "always" or self.chance(0.3):
            step = self.lasting_step()
        else:
            step = self.one(OF_A_COMMAND_CARD if kind == "command" and self.chance(0.15) else STEPS)
        return f"{step} if {self.clause()}" if " if " not in step and self.chance(0.12) else step

    def steps(self, kind):
        steps = []
        for _ in range(self.pick((1, 1, 2, 3, 4))):
            step = " | ".join(
                self.step(kind) for _ in range(2 if self.when != "always" and self.chance(0.15) else 1)
            )
            steps.append(f"{self.subject()}: {step}" if steps and self.chance(0.3) else step)
        return steps

    def ability(self, kind):
        when = self.when
        ability = {"when": when, "do": self.steps(kind)}
        if when == "order drawn":
            ability["do"] = "draw token"
        elif when == "action" and self.chance(0.2):
            ability |= {"who": "1 enemy", "do": self.filled("throw X")}
        else:
            ability |= {"who": self.subject()} if self.chance(0.5) else {}
            ability |= {"until": self.pick(SPANS)} if when != "always" and self.chance(0.3) else {}
        if when == "defeated" or (when in WITH_IT and self.chance(0.6)):
            ability["on"] = self.pick(("allied", "enemy", "unit", self.tests()))
        if self.chance(0.35):
            about = [self.pick(self.roles()) for _ in range(self.pick((1, 1, 2)))]
            ability["if"] = [f"{name} is {self.tests()}".removeprefix("self is ") for name in about]
        return ability if when == "always" else ability | self.terms(kind)

    def terms(self, kind):
        costs = ["spend GREEN 1", "spend pass", *["forgo order"] * (self.when == "issue orders")]
        costs += ["exhaust", "exhaust for the round", "expend"] * (kind != "command")
        terms = {
            "cost": self.one(costs),
            "may": True,
            "limit": f"{self.pick(('once', 'once', 'twice', '3 times'))} per {self.pick(SPANS)}",
            "hint": self.between(-9, 9),
            **({"in_hand": True} if kind == "command" else {}),
        }
        return {key: value for key, value in terms.items() if self.chance(0.25)}

    def abilities(self, kind, most, *, has_effect=False):
        found = []
        for _ in range(self.between(0, most)):
            self.when = self.pick(
                (*MOMENTS, *["played", "played", "revealed", "ordered"] * 2 * (kind == "command"))
            )
            for _ in range(0 if has_effect and self.when in CHOSEN else 20):
                if is_accepted([*found, ability := self.ability(kind)], kind):
                    found.append(ability)
                    break
        return found


def is_accepted(abilities, kind):
    try:
        fields.abilities(abilities, "abilities", of_command=kind == "command")
    except Error:
        return False
    return True
