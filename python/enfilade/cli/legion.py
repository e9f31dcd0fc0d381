"""How the command line shows a Legion attack and its results."""

from typing import Any

from enfilade._common.words import counted
from enfilade.cli import output
from enfilade.cli.charts import chart, percent
from enfilade.distribution import Distribution
from enfilade.legion.dice_text import pool_text
from enfilade.legion.scenario import Attack

_MEANS = {
    "suppression": "suppression",
    "wounds_back": "wounds back",
    "guardian_wounds": "wounds on the guardian",
}


def heading(attack: Attack) -> str:
    return f"{attack.title or ('Melee attack' if attack.values['melee'] else 'Attack')} ({attack.rules})"


def sides(attack: Attack, dice: dict[str, int] | None = None) -> list[str]:
    """A line for the pool, one for the defender, and one for any guardian."""
    scenario = attack.to_dict()
    scenario["attacker"].pop("dice", None)
    return [
        f"Pool: {'; '.join([pool_text((dice or attack.dice).items()), *_settings(scenario['attacker'])])}",
        *(
            f"{side.capitalize()}: {'; '.join(_settings(scenario[side])) or 'no defense dice'}"
            for side in ("defender", "guardian")
            if side in scenario
        ),
    ]


def show_attack(attack: Attack, dice: dict[str, int] | None = None) -> None:
    """The pool that was formed, and what it faces."""
    console = output.console()
    console.print(heading(attack), style="bold")
    pool, *facing = sides(attack, dice)
    console.print(pool, *(f"  {line}" for line in attack.pool), *facing, sep="\n")
    for note in attack.notes:
        console.print(note, style="dim")
    if attack.unmodelled:
        console.print(f"Not modelled: {', '.join(attack.unmodelled)}", style="yellow")
    console.print()


def _settings(side: dict[str, Any]) -> list[str]:
    def words(table: dict[str, Any]) -> list[str]:
        return [
            key.replace("_", " ") + ("" if value is True else f" {value}") for key, value in table.items()
        ]

    stats = words({key: value for key, value in side.items() if key != "keywords"})
    keywords = [keyword.title() for keyword in words(side.get("keywords", {}))]
    return [", ".join(group) for group in (stats, keywords) if group]


def show_results(results: dict[str, Any]) -> None:
    """The `to_dict()` of exact odds, of rolls, or of focused fire."""
    console, wounds = output.console(), results["wounds"]
    chart(Distribution(wounds["pmf"]), "wounds")
    console.print()
    error = f" ± {wounds['standard_error']:.6f}" if "standard_error" in wounds else ""
    made = results["provenance"]
    method = f"{results['rolls']:,} rolls from seed {made['seed']}" if "rolls" in results else "exact"
    goal = f" for {made['at_least']} or more" if made["at_least"] and made["play"] == "best" else ""
    console.print(
        f"Mean wounds: {wounds['mean']:.6f}{error} ({method}, {made['play']} play{goal})", style="bold"
    )

    if results["minis_lost"]:
        lost = Distribution(results["minis_lost"]["pmf"])
        kills = [f"{n}+ {percent(lost.at_least(n))}" for n in range(1, len(lost.pmf))]
        minis = (
            f" (minis lost: {', '.join(kills)})"
            if len(kills) > 1 or (kills and not results["kill_chance"])
            else ""
        )
        console.print(f"Kill chance: {percent(results['kill_chance'])} for the whole unit{minis}")
    if damage := results["vehicle_damage"]:
        outcomes = [
            f"{name.replace('_', ' ')} {percent(chance)}" for name, chance in damage.items() if chance
        ]
        console.print(f"Vehicle damage: {', '.join(outcomes)}")
    for key, name in _MEANS.items():
        if results.get(key) and results[key]["mean"]:
            console.print(f"Mean {name}: {results[key]['mean']:.3f}")
    for name, tokens in results.get("tokens", {}).items():
        if amount := len(tokens["pmf"]) - 1:
            console.print(f"Gains {counted(amount, f'{name} token')}: {percent(tokens['pmf'][-1])}")


def show_removed(dice: int, removed: dict[str, float]) -> None:
    """How the pool dwindles, step by step."""
    table = output.table("step", "removes", "leaves")
    left = float(dice)
    table.add_row("dice thrown", "", f"{left:.3f}")
    for step, mean in removed.items():
        left -= mean
        table.add_row(step.replace("_", " "), f"{mean:.3f}", f"{max(left, 0):.3f}")
    output.console().print("", table)
