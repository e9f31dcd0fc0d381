"""Legion HQ's share links, which spell out a whole list. A link is only parsed, never opened.

In ".../list/empire/1000:bf:1au000,3az0000,bl", the faction comes before the limit, a battle force's code
and the cards. A unit is its count, its id, and for each slot an upgrade's id or 0; "+" joins a counterpart.
"""

from __future__ import annotations

import re
from urllib.parse import unquote

from enfilade._common import limits
from enfilade.cards.model import BattleCard
from enfilade.errors import Error, quoted
from enfilade.legion.army.formats import battle_forces
from enfilade.legion.lists.draft import Draft, DraftUnit, Mention, within
from enfilade.legion.lists.lexicon import Lexicon

_LINK = re.compile(r"(?<![\w.-])(?:https?://)?(?:www\.)?legionhq[\w.-]{0,40}/list/([\w%:,+/-]*)\S*", re.I)
_ADDRESS = re.compile(r"<?(?:https?://|www\.)\S+", re.I)
_PIECE = re.compile(r"(?=.*(?:[0-9]|,.))[A-Za-z0-9%,+]+")  # of a link, and no word
_UNIT = re.compile(r"([0-9]{1,3})([A-Za-z]{2})((?:0|[A-Za-z]{2})*)")


def is_link(text: str) -> bool:
    """Whether an argument is a web address, and so neither a file nor a unit's name."""
    return bool(_ADDRESS.fullmatch(text.strip()) or _LINK.fullmatch(text.strip()))


def unwrapped(text: str) -> str:
    """The text as one line if it is a link that mail or a narrow page has broken, or else as it is."""
    first, *rest = text.split() or [""]
    is_wrapped = _LINK.fullmatch(first) and all(_PIECE.fullmatch(piece) for piece in rest)
    return "".join([first, *rest]) if is_wrapped else text


def links_in(text: str) -> list[re.Match[str]]:
    return list(_LINK.finditer(text))


def limit_in(text: str) -> int | None:
    """The points limit of the list that a link in this text holds."""
    link = _LINK.search(text)
    limit = link and re.match(r"\w+/([0-9]{3,4}):", unquote(link[1]))
    return int(limit[1]) if limit else None


def read_link(link: re.Match[str], lexicon: Lexicon) -> Draft:
    within(len(link[1]), limits.LIST_LINE, "characters")
    faction, _, rest = unquote(link[1]).strip("/").partition("/")
    if not rest:
        raise Error("points to a list that is saved on Legion HQ, and does not hold it: export the list")
    draft = Draft(exported=True, limit=limit_in(link[0]))
    if not draft.take_allegiance(faction):
        draft.notes.append(f"{quoted(faction)} is not a known faction, so the units decide it")
    *codes, parts = rest.split(":")
    forces = {force.link: force.name for force in battle_forces().values()}
    for code in filter(None, codes[draft.limit is not None :]):
        if draft.battle_force:
            raise Error(f"is damaged: {quoted(code)} follows its battle force")
        draft.battle_force = forces.get(code, code)
    for number, part in enumerate(parts.split(","), 1):
        where = f"part {number}"
        if len(part) == 2 and part.isalpha():
            mention = _mention(part, where, lexicon)
            is_battle_card = any(isinstance(card, BattleCard) for card in mention.cards or ())
            (draft.battle_cards if is_battle_card else draft.commands).append(mention)
        elif part:
            draft.units.append(_unit(part, where, lexicon))
    return draft


def _unit(part: str, where: str, lexicon: Lexicon) -> DraftUnit:
    mentions = []
    for piece in re.split("[+ ]", part):
        spelt = _UNIT.fullmatch(piece)
        if not spelt:
            raise Error(f"{quoted(part)} is not a unit: the link may be cut short or damaged", where)
        mentions += [_mention(key, where, lexicon) for key in re.findall("[A-Za-z]{2}", piece)]
        mentions[0].count = int(spelt[1]) if mentions[0].count is None else mentions[0].count
    return DraftUnit(mentions[0], mentions[1:])


def _mention(key: str, where: str, lexicon: Lexicon) -> Mention:
    card = lexicon.by_builder_id.get(key)
    return Mention(card.full_name if card else key, where, cards=(card,) if card else ())
