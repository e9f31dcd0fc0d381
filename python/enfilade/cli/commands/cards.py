"""`enfilade cards`: import Legion's cards; search and show those of either game."""

from typing import Annotated

import typer

import enfilade
from enfilade._common import rule_sets
from enfilade._common.values import fold
from enfilade.cards import fields
from enfilade.cards.card_set import CardSet
from enfilade.cards.loading import imported_path
from enfilade.cards.lookup import kind_of
from enfilade.cards.model import Card, in_words
from enfilade.cli import card_options, output
from enfilade.cli.card_export import export
from enfilade.cli.card_options import Cards, Rules
from enfilade.cli.card_text import describe, equipment, equipment_as_json
from enfilade.cli.helldorado import show_profiles
from enfilade.helldorado.library import load_profiles
from enfilade.helldorado.model import Profile

command = typer.Typer(
    help="Import Legion's cards; search and show those of either game.", no_args_is_help=True
)


@command.command("import")
def import_files(
    files: Annotated[list[str], typer.Argument(help="Legion HQ's cards.json, then any TOML or CSV changes.")],
    rules: Rules = rule_sets.DEFAULT,
    as_json: output.Json = False,
) -> None:
    """Keep cards in your data folder, for every later command."""
    _report(enfilade.cards.import_file(*files, rules=rules), as_json)


@command.command()
def download(
    changes: Annotated[list[str] | None, typer.Argument(help="Any TOML or CSV changes of your own.")] = None,
    url: Annotated[str | None, typer.Option(help="A mirror of the same file.")] = None,
    as_json: output.Json = False,
) -> None:
    """Fetch Legion HQ's card file, check its hash, and import it."""
    from enfilade.cards import download  # its libraries are slow to load

    _report(download.download(download.URL if url is None else url, changes or ()), as_json)


def _report(cards: CardSet, as_json: bool) -> None:
    counterparts = sum(card.slot == "counterpart" for card in cards.upgrades)
    counts = {
        "units": len(cards.units),
        "upgrades": len(cards.upgrades) - counterparts,
        "counterparts": counterparts,
        "command_cards": len(cards.commands),
        "battle_cards": len(cards.battle_cards),
    }
    if as_json:
        faults = {"problems": cards.problems, "notes": _oddities(cards)}
        output.print_json({**counts, **faults, "hash": cards.hash, "path": imported_path()})
        return
    print(
        "Imported "
        + ", ".join(f"{count} {kind.replace('_', ' ')}" for kind, count in counts.items() if count)
    )
    for problem in cards.problems:
        print(f"Not imported: {problem}")
    for oddity in _oddities(cards):
        print(f"Note: {oddity}")
    print(f"Kept in {imported_path()}")


def _oddities(cards: CardSet) -> list[str]:
    return [f"{card.full_name}: {odd}" for card in cards.units + cards.upgrades for odd in card.oddities]


command.command()(export)


@command.command()
def forget(as_json: output.Json = False) -> None:
    """Remove the imported cards, so that commands use the built-in ones again."""
    removed = enfilade.cards.forget()
    if as_json:
        output.print_json({"removed": removed})
    else:
        print("Removed the imported cards." if removed else "No cards were imported.")


@command.command()
def search(
    words: Annotated[
        list[str] | None, typer.Argument(help="Parts of a name, keyword, faction or slot.")
    ] = None,
    cards: Cards = None,
    rules: Rules = rule_sets.DEFAULT,
    as_json: output.Json = False,
) -> None:
    """List the cards that have all of these words."""
    text = " ".join(words or ())
    if _is_hell_dorado(text, cards, rules):
        return show_profiles(_profiles(text, cards), as_json)
    card_set = card_options.chosen(cards, rules)
    found = enfilade.cards.search(text, cards=card_set)
    if not found and (profiles := _profiles(text, None)):
        return show_profiles(profiles, as_json)
    if as_json:
        output.print_json({"cards": list(map(_as_json, found))})
    elif not found:
        print(f"No card has all of those words{card_set._advice}.")
    else:
        table = output.table("Card", "Kind", "For", "Points", text_columns=3)
        for card in found:
            kind = getattr(card, "rank", "") or getattr(card, "slot", "") or kind_of(card)[:-1]
            whose = getattr(card, "only", None) or in_words(card.faction)
            label = card_set._names(kind_of(card)).label(card)
            table.add_row(label, in_words(kind), str(whose), str(getattr(card, "points", "")))
        output.console().print(table)
    return None


@command.command()
def show(
    name: Annotated[list[str], typer.Argument(help="A card's name, or part of it.")],
    cards: Cards = None,
    rules: Rules = rule_sets.DEFAULT,
    as_json: output.Json = False,
) -> None:
    """Print a card, and what a unit can equip."""
    text = " ".join(name)
    if _is_hell_dorado(text, cards, rules):
        known = load_profiles(card_options.files_in(cards))
        partly = [] if text in known else _profiles(text, cards)
        return show_profiles(partly or [known.find(text, "name")], as_json)
    card_set = card_options.chosen(cards, rules)
    found = enfilade.cards.show(text, cards=card_set)
    if as_json:
        output.print_json({"cards": [_as_json(card) | equipment_as_json(card, card_set) for card in found]})
    else:
        print("\n\n".join("\n".join([describe(card, rules), *equipment(card, card_set)]) for card in found))
    return None


@command.command()
def coverage(cards: Cards = None, rules: Rules = rule_sets.DEFAULT, as_json: output.Json = False) -> None:
    """Say what attacks and battles model, and which cards' data is incomplete."""
    chosen = card_options.chosen(cards, rules)
    found = enfilade.cards.coverage(cards=chosen)
    in_battles = enfilade.legion.battle_coverage(cards=chosen, rules=rules)
    if as_json:
        output.print_json(found.to_dict() | {"unmodelled_in_battles": in_battles})
        return
    sections = {
        "Modelled in an attack": list(found.modelled),
        "No bearing on one pool, and named in a result's notes": list(found.no_bearing),
        "Not modelled, and named in a result's `unmodelled`": list(found.unmodelled),
        "Cards with incomplete data, named there too": [
            f"{name} ({', '.join(gaps)})" for name, gaps in found.incomplete_cards.items()
        ],
        "Cards of which a battle leaves something out": in_battles,
        "Cards that could not be read": found.problems,
    }
    console = output.console()
    for heading, names in sections.items():
        console.print(f"{heading}: {len(names)}", style="bold")
        separator = "\n" if heading.startswith("Cards") else "; "
        console.print(separator.join(names) + "\n" if names else "")


def _is_hell_dorado(name: str, cards: list[str] | None, rules: str) -> bool:
    return rule_sets.read(rules) in rule_sets.HELL_DORADO or card_options.means_profiles([name], cards)


def _profiles(text: str, cards: list[str] | None) -> list[Profile]:
    """Those that have every word of the text in a name, faction, rank or ability."""
    return [
        profile
        for profile in load_profiles(card_options.files_in(cards)).values()
        for words in [fold(" ".join([profile.name, profile.faction or "", profile.rank, *profile.abilities]))]
        if all(word in words for word in fold(text).split("_"))
    ]


def _as_json(card: Card) -> dict[str, object]:
    every_key = {key: fields.written(value) for key, value in card._asdict().items()}
    return {"card": kind_of(card)[:-1], **every_key}
