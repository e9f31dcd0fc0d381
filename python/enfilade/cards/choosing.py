"""Which cards a call means."""

from typing import Any

from enfilade._common import rule_sets
from enfilade.cards.card_set import CardSet, builtin


def resolve(cards: object, rules: str = rule_sets.DEFAULT) -> CardSet:
    """What a `cards=` option means: the built-in cards, a CardSet, or files for `load`."""
    if cards is None:
        return builtin(rules)
    if isinstance(cards, CardSet):
        return cards
    from enfilade.cards.loading import load

    paths: Any = cards if isinstance(cards, list | tuple) else [cards]
    return load(*paths, rules=rules)
