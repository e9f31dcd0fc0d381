"""Card sets from files, and the one that a user has imported into their data folder."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Sequence

from enfilade._common import files, rule_sets, spreadsheets, user_data, values
from enfilade._common.file_kinds import explained, is_legion_hq
from enfilade.cards import house_rules, legion_hq, supplement
from enfilade.cards.card_set import CardSet, builtin
from enfilade.errors import Error


def load(*paths: files.Path, base: CardSet | None = None, rules: str = rule_sets.DEFAULT) -> CardSet:
    """The cards in these files, each applied over those before it.

    Legion HQ's cards.json, or a whole set in Enfilade's format, replaces what came before. A user's TOML,
    JSON or CSV file adds to it and overrides it, starting from `base` or the built-in cards for `rules`.
    """
    if base is not None and not isinstance(base, CardSet):
        raise Error("must be a CardSet", "base")
    return layered(paths, lambda: base or builtin(rules))


def layered(paths: Sequence[files.Path], base: Callable[[], CardSet]) -> CardSet:
    """As `load`, asking for the base only if the first file does not replace it."""
    cards = None
    for path in paths:
        source = files.name_of(path)
        try:
            found = _read(files.read_text(path), source)
            if not isinstance(found, CardSet):
                found = house_rules.apply(cards or base(), found, os.path.basename(source))
        except Error as error:
            # A list in TOML has [[units]] too, so it may be a card file with a fault.
            raise explained(error, path, "cards", "list") from None
        cards = found
    return cards or base()


def _read(text: str, source: str) -> CardSet | list[house_rules.Change]:
    if spreadsheets.is_csv(text, source):
        return list(house_rules.changes_in_csv(text, source))
    data = files.parse_data(text, source)
    if is_legion_hq(data):
        cards = legion_hq.read(data, os.path.basename(source))
        if not cards.units:
            raise Error(f"holds no unit that can be read{''.join(f': {p}' for p in cards.problems[:1])}")
        return cards
    if "format" in values.table(data, ""):
        return supplement.refreshed(CardSet.from_dict(data))
    return list(house_rules.changes_in_data(data, source))


def imported_path() -> str:
    return user_data.path(user_data.CARDS)


def imported() -> CardSet | None:
    """The cards that the user has imported, if there are any."""
    path = imported_path()
    if not os.path.exists(path):
        return None
    try:
        return supplement.refreshed(CardSet.from_dict(files.read_data(path)))
    except Error as error:
        cause = f"{error.cause}. Import the cards again, or run `enfilade cards forget`"
        raise Error(cause, error.field, source=path) from None


def import_file(*paths: files.Path, rules: str = rule_sets.DEFAULT) -> CardSet:
    """Load these files and keep the result for the command line, in place of any earlier import."""
    if not paths:
        raise Error("needs at least one file", "paths")
    cards = load(*paths, rules=rules)
    files.write_json(imported_path(), json.dumps(cards.to_dict(), separators=(",", ":")))
    return cards


def forget() -> bool:
    """Remove the imported cards, and say whether there were any."""
    return user_data.remove(user_data.CARDS)
