"""How the command line shows Hell Dorado's exchanges and duels."""

from collections.abc import Iterable

from enfilade.cli.output import console, note, table
from enfilade.helldorado.duels import Duel


def show_duel(duel: Duel) -> None:
    first, second = duel.names
    chances = {
        f"{first} wins": duel.wins[0],
        f"{second} wins" + " (second)" * (first == second): duel.wins[1],
    }
    _show_chances([*chances.items(), ("Both die", duel.both_die), ("Stalemate", duel.stalemate or None)])
    if duel.exchanges is None:
        console().print("It is a stalemate: neither can kill the other.")
    else:
        console().print(f"Mean length: {duel.mean_exchanges:.6f} exchanges")
    _note_unmodelled(duel.unmodelled)


def _show_chances(chances: Iterable[tuple[str, float | None]]) -> None:
    rows = table("Outcome", "Chance")
    for outcome, chance in chances:
        if chance is not None:
            rows.add_row(outcome, f"{chance:.4%}")
    if rows.row_count:
        console().print(rows)


def _note_unmodelled(names: tuple[str, ...]) -> None:
    if names:
        note(f"Not modelled: {', '.join(names)}")
