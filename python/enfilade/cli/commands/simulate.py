"""`enfilade simulate`: play many games of a battle, or of one list against another."""

import os
from typing import TYPE_CHECKING, Annotated, Any

import typer

import enfilade
from enfilade._common import values
from enfilade._common.words import counted, printable
from enfilade.cli import battle_options, list_options, output, run_options
from enfilade.cli.card_options import Cards
from enfilade.cli.options import Strict, Timeout
from enfilade.cli.run_options import figures
from enfilade.errors import Error
from enfilade.play.players import load
from enfilade.runs.jobs import span
from enfilade.runs.simulation import DEFAULT_GAMES, Simulation, simulate

if TYPE_CHECKING:
    from enfilade.contests.versus import ListSimulation, SecondOpinion


def command(
    battle: Annotated[str, typer.Argument(metavar="BATTLE", help="A battle file of either game, or a list.")],
    other: Annotated[
        str | None,
        typer.Argument(metavar="[LIST]", help="A second list, to play on every mission and table."),
    ] = None,
    games: Annotated[int, typer.Option(help="How many games to play.")] = DEFAULT_GAMES,
    seed: run_options.Seed = None,
    start: run_options.Start = 0,
    players: battle_options.Players = None,
    swap: battle_options.Swap = False,
    missions: list_options.Missions = None,
    tables: list_options.Tables = None,
    check: Annotated[int, typer.Option(metavar="GAMES", help="Play so many more with stronger players.")] = 0,
    check_with: Annotated[str, typer.Option(metavar="PLAYER", help="Who plays those.")] = "search",
    cards: Cards = None,
    rules: list_options.Rules = None,
    format: list_options.Format = None,
    partial: list_options.Partial = False,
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
    """Play a battle, or two lists, many times: win rates, and each unit's damage dealt and survival."""
    if save_replay:
        indices = span(games, start)
        values.whole(save_replay[0], "--save-replay", indices[0], indices[-1])
        if os.path.realpath(save_replay[1]) == os.path.realpath(battle):
            raise Error("would write over the battle", "--save-replay")
        run_options.check_writable(save_replay[1], "--save-replay", filter(None, [other]))
    for_lists = {
        "--mission": missions,
        "--table": tables,
        "--check": check,
        "--rules": rules,
        "--format": format,
        "--partial": partial,
    }
    if other is None and (given := [option for option, value in for_lists.items() if value]):
        raise Error("is for two lists, and not for one battle", given[0])
    common: dict[str, Any] = {
        "seed": seed,
        "start": start,
        "players": battle_options.chosen_players(players),
        "strict": strict,
        "threads": threads,
        "scheduler": scheduler,
        "out": out,
        "shard_size": shard_size,
        "timeout": timeout,
    }
    result: Simulation
    by_lists = None
    if other is None:
        loaded = battle_options.battle(battle, cards)
        output.note_unmodelled(() if strict else loaded.unmodelled)
        with run_options.running("Games", out) as progress:
            result = simulate(loaded, games, swap=swap, progress=progress, **common)
    else:
        with run_options.running("Games", out) as progress:
            result = by_lists = enfilade.simulate_lists(
                battle,
                other,
                games,
                missions=missions,
                tables=tables,
                check=check,
                check_with=load(check_with),
                cards=list_options.cards(cards),
                rules=rules,
                format=format,
                partial=partial,
                warn=list_options.warner(as_json),
                progress=progress,
                **common,
            )
    if as_json:
        output.print_json(result.to_dict())
    else:
        _show(result, by_lists)
    if save_replay:
        result.replay(save_replay[0]).save(save_replay[1])


def _show(result: Simulation, by_lists: "ListSimulation | None") -> None:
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
    if by_lists is not None:
        _show_breakdown(by_lists)

    for side, name in enumerate(result.sides):
        units = output.table(printable(name), "Damage dealt", "95% interval", "Survives", "95% interval")
        for unit in result.units:
            if unit.side == side:
                units.add_row(
                    printable(unit.name), *figures(unit.damage, ".2f"), *figures(unit.survival, ".1%")
                )
        console.print()
        console.print(units)

    activations = result.activations / result.games
    console.print(f"\nA game lasts {result.rounds.mean:.1f} rounds and {activations:.0f} activations.")
    console.print(list_options.footer(result.signature, result.seconds, result.resumed))


def _show_breakdown(result: "ListSimulation") -> None:
    console, first = output.console(), printable(result.sides[0])
    console.print(f"\nA tie-break decided {result.tie_breaks:,} of the {counted(result.games, 'game')}.")
    if result.check is not None:
        console.print(_second_opinion(result.check, result.sides), soft_wrap=True)
    for heading, records in (("Mission", result.missions), ("Table", result.tables)):
        if len(records) == 1:
            continue
        title = f"{first}, by {heading.lower()} (a draw counts half)"
        table = output.table(heading, "Games", "Score", "95% interval", "Tie-breaks", title=title)
        for name, record in records.items():
            table.add_row(name, f"{record.games:,}", *figures(record.score, ".1%"), f"{record.tie_breaks:,}")
        console.print()
        console.print(table)


def _second_opinion(check: "SecondOpinion", sides: tuple[str, ...]) -> str:
    score, interval = figures(check.record.score, ".1%")
    leader = sides[check.record.score.mean < 0.5]
    verdicts = {
        "holds": f"The verdict holds: {leader} is still ahead.",
        "reversed": f"The verdict is reversed: with this play, {leader} is ahead.",
        "emerges": f"With this play there is a favourite: {leader}.",
        "inconclusive": "That shows no clear favourite: a larger --check may.",
    }
    return printable(
        f"In {counted(check.record.games, 'game')} played by {check.player}, {sides[0]} scores {score} "
        f"({interval}), a shift of {list_options.shift(check.shift)}. {verdicts[check.verdict]}"
    )
