"""How the command line shows Hell Dorado's profiles, exchanges and duels."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from enfilade.cli.charts import chart, percent
from enfilade.cli.output import console, note, note_unmodelled, print_json, table
from enfilade.distribution import Distribution
from enfilade.helldorado.model import Profile
from enfilade.helldorado.profiles import profile_data

if TYPE_CHECKING:
    from enfilade.helldorado import DuelOdds, Exchange, ExchangeOdds


def show_profiles(profiles: list[Profile], as_json: bool) -> None:
    cards = [profile_data(profile) for profile in profiles]
    if as_json:
        print_json({"cards": [{"card": "profile", **card} for card in cards]})
        return
    texts = [f"{card.pop('name')} (Hell Dorado)\n  {_in_words(card)}" for card in cards]
    console().print("\n\n".join(texts) or "No profile has all of those words.")


def _in_words(value: object) -> str:
    if isinstance(value, dict):
        given = ((key, item) for key, item in value.items() if item and item != "none")
        return ", ".join(key if item is True else f"{key} {_nested(item)}" for key, item in given)
    return "/".join(map(_nested, value)) if isinstance(value, list) else str(value)


def _nested(value: object) -> str:
    return f"({_in_words(value)})" if isinstance(value, dict) else _in_words(value)


def show_odds(odds: ExchangeOdds) -> None:
    _show_exchange(odds.exchange, odds.to_dict())


def show_rolls(exchange: Exchange, result: dict[str, Any]) -> None:
    _show_exchange(exchange, result)
    note(f"{result['rolls']:,} rolls. Again with --seed {result['provenance']['seed']}")


def show_duel(duel: DuelOdds) -> None:
    first, second = duel.names
    wins = [
        (f"{first} wins", duel.wins[0]),
        (f"{second} wins" + " (the second)" * (first == second), duel.wins[1]),
    ]
    _show_chances([*wins, ("Both die", duel.both_die), ("Stalemate", duel.stalemate or None)])
    console().print()
    if duel.exchanges is None:
        console().print("It is a stalemate: neither can kill the other.")
    else:
        pmf = duel.exchanges.pmf
        # The tail is endless, so the chart stops where it is too thin to see.
        last = min(duel.exchanges.quantile(0.9995), 40)
        chart(Distribution([*pmf[:last], sum(pmf[last:])]), "Exchanges")
        console().print(f"Mean {duel.mean_exchanges:.6f}. The last row holds every longer duel.")
    note_unmodelled(duel.unmodelled)


def _show_exchange(exchange: Exchange, result: dict[str, Any]) -> None:
    attacker, defender = exchange.names[:2]
    harmed = [(defender, result["damage_to_defender"])]
    harmed += [] if exchange.shot else [(attacker, result["damage_to_attacker"])]
    for name, damage in [*harmed, *((bystander["name"], bystander) for bystander in result["bystanders"])]:
        console().print(f"{name} suffers a mean of {damage['mean']:.6f}", style="bold")
        chart(Distribution(damage["pmf"]), "Damage")
        console().print()
    chances = [(f"{defender} dies", result["defender_dies"])]
    if not exchange.shot:
        chances.append((f"{attacker} dies", result["attacker_dies"]))
        chances += [("Both die", result["both_die"]), ("Either dies", result["either_dies"])]
    chances += [(f"{bystander['name']} dies", bystander["dies"]) for bystander in result["bystanders"]]
    if result.get("chance") is not None:
        chances.append((f"{defender} suffers at least {result['at_least']}", result["chance"]))
    _show_chances(chances)
    note_unmodelled(exchange.unmodelled)


def _show_chances(chances: Iterable[tuple[str, float | None]]) -> None:
    rows = table("Outcome", "Chance")
    for outcome, chance in chances:
        if chance is not None:
            rows.add_row(outcome, percent(chance))
    if rows.row_count:
        console().print(rows)
