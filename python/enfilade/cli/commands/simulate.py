"""`enfilade simulate`: play many games of a battle."""

import os
from typing import Annotated

import typer

from enfilade._common import values
from enfilade._common.words import printable
from enfilade.cli import battle_options, output, run_options
from enfilade.cli.card_options import Cards
from enfilade.cli.options import Strict, Timeout
from enfilade.cli.run_options import figures
from enfilade.errors import Error
from enfilade.runs.jobs import span
from enfilade.runs.simulation import DEFAULT_GAMES, Simulation, simulate


def command(
    battle: Annotated[str, typer.Argument(metavar="BATTLE", help="A battle file of either game.")],
    games: Annotated[int, typer.Option(help="How many games to play.")] = DEFAULT_GAMES,
    seed: run_options.Seed = None,
    start: run_options.Start = 0,
    players: battle_options.Players = None,
    swap: battle_options.Swap = False,
    cards: Cards = None,
    strict: Strict = False,
    save_replay: Annotated[
        tuple[int, str] | None,
        typer.Option(metavar="INDEX FILE", help="Save one game of the run, for `enfilade replay`."),
    ] = None,
    threads: run_options.Threads = None,
    scheduler: run_options.Scheduler = None,
    out: run_options.Out = None,
    shard_size: run_options.ShardSize = None,
    timeout: Timeout = None,
    as_json: output.Json = False,
) -> None:
    """Play many games of a battle: win rates, and each unit's damage dealt and survival."""
    if save_replay:
        indices = span(games, start)
        values.whole(save_replay[0], "--save-replay", indices[0], indices[-1])
        if os.path.realpath(save_replay[1]) == os.path.realpath(battle):
            raise Error("would write over the battle", "--save-replay")
    loaded = battle_options.battle(battle, cards)
    with run_options.running("Games", out) as progress:
        result = simulate(
            loaded,
            games,
            seed=seed,
            start=start,
            players=battle_options.chosen_players(players),
            swap=swap,
            strict=strict,
            threads=threads,
            scheduler=scheduler,
            out=out,
            shard_size=shard_size,
            progress=progress,
            timeout=timeout,
        )
    if as_json:
        output.print_json(result.to_dict())
    else:
        _show(result)
    output.note_unmodelled(result.unmodelled)
    if save_replay:
        result.replay(save_replay[0]).save(save_replay[1])


def _show(result: Simulation) -> None:
    console = output.console()
    players = " against ".join(result.provenance["players"])
    console.print(printable(f"{result.battle.title} ({result.battle.rules})"), style="bold")
    console.print(f"{result.games:,} games from seed {result.seed}, {players}\n")

    sides = output.table("Side", "Wins", "Rate", "95% interval", "Mean score")
    for name, wins, rate, score in zip(
        result.sides, result.wins, result.win_rates, result.scores, strict=True
    ):
        sides.add_row(printable(name), f"{wins:,}", *figures(rate, ".1%"), f"{score.mean:.2f}")
    sides.add_row("Drawn", f"{result.draws:,}", *figures(result.draw_rate, ".1%"), "")
    console.print(sides)

    for side, name in enumerate(result.sides):
        units = output.table(printable(name), "Damage dealt", "95% interval", "Survives", "95% interval")
        for unit in result.units:
            if unit.side == side:
                units.add_row(
                    printable(unit.name), *figures(unit.damage, ".2f"), *figures(unit.survival, ".1%")
                )
        console.print()
        console.print(units)

    resumed = f", {result.resumed:,} games resumed" if result.resumed else ""
    activations = result.activations / result.games
    console.print(f"\nA game lasts {result.rounds.mean:.1f} rounds and {activations:.0f} activations.")
    console.print(f"Signature {result.signature}, {result.seconds:.2f} s{resumed}")
