"""Lists as players paste them, in any layout: the cards, and then the indents, say what a line is."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from difflib import get_close_matches

from enfilade.cards.fielded import FieldedUnit
from enfilade.cards.model import RANKS
from enfilade.cards.names import squashed
from enfilade.errors import Error, quoted
from enfilade.legion.lists import columns, headings, numbering
from enfilade.legion.lists.draft import Draft, DraftUnit
from enfilade.legion.lists.first_edition import RETIRED_UNITS
from enfilade.legion.lists.lexicon import Lexicon
from enfilade.legion.lists.lines import PIP, Line, plain_lines
from enfilade.legion.lists.phrases import Phrase, check_size, phrases, rejoined
from enfilade.legion.lists.shares import divided

CARD_SECTIONS = ("commands", "contingencies", "battle_cards")
CHEAPEST_UNIT = 35  # points; nearly every upgrade costs less, and nearly every unit more
WHOLE_HAND = 7
LONGEST_NAME = 9  # words; more is a sentence


@dataclass
class _Row:
    """A line and its names, without the heading or the label that it starts with."""

    line: Line
    names: list[Phrase]
    opens: str = ""  # a section
    label: str = ""  # "upgrades" or "loadout"
    count: int | None = None  # that came with its heading or its label

    @property
    def priced(self) -> bool:
        return any(name.costs or name.count or name.times for name in self.names)

    @property
    def pipped(self) -> bool:
        return PIP in self.line.style[1] + self.line.text


def read_pasted(text: str, lexicon: Lexicon) -> Draft:
    draft = Draft(exported=False)
    lines = list(plain_lines(text, draft.notes))
    check_size(lines)
    for tidied in (columns.flattened, rejoined, numbering.settled):
        lines = tidied(lines, lexicon, draft.notes)
    _Reader([_row(line, lexicon) for line in lines], lexicon, draft).read()
    draft.units = [part for unit in draft.units for part in divided(unit, draft.notes)]
    return draft


def _row(line: Line, lexicon: Lexicon) -> _Row:
    row = _Row(line, phrases(line, lexicon))
    while row.names and (row.names[0].labels or not lexicon.kinds(row.names[0].name)):
        first = row.names[0]
        if section := headings.section(first.name):
            row.opens = section
        elif squashed(first.name) == "loadout":
            row.label = "loadout"
        elif squashed(first.name) == "upgrades" or (first.labels and headings.labels_upgrades(first.name)):
            row.label = "upgrades"
        else:
            break
        row.count = first.count or first.times
        del row.names[0]
    # "Command: Strict Orders" and "Heavy: DLT-19" name a slot, not a section.
    if row.opens and row.names and lexicon.kinds(row.names[0].name) == {"upgrades"}:
        is_counterpart = row.opens == "counterpart"
        row.opens, row.label = (row.opens, row.label) if is_counterpart else ("", "upgrades")
    return row


class _Reader:
    def __init__(self, rows: list[_Row], lexicon: Lexicon, draft: Draft) -> None:
        self.rows = rows
        self.lexicon = lexicon
        self.draft = draft
        self.section = ""
        self.unit_row: _Row | None = None  # of the unit that upgrades now join
        self.double_spaced = all(row.line.after_blank for row in rows)
        # How this list sets out the lines that can only be units, and those that can only be upgrades.
        self.styles = Counter(
            (kind, row.line.style)
            for row in rows
            for kind in ("units", "upgrades")
            if self._kinds(row) == {kind} and not self.lexicon.is_counterpart(row.names[0].name)
        )

    def read(self) -> None:
        for row, following in zip(self.rows, [*self.rows[1:], None], strict=False):
            # A clan's name is a battle force above the units, and an upgrade among them.
            is_card = self.draft.units and self._kinds(row)
            is_heading = row.opens and not row.names and not headings.opens_another_list(row.line, self.draft)
            if not (is_card or is_heading) and headings.take_facts(row.line, self.draft):
                continue
            if row.opens:
                self.section, self.unit_row = row.opens, None
            if not row.names:
                if not (row.opens or row.label):
                    headings.pass_over(row.line, self.draft)
                continue
            if (row.count or 1) > 1:
                self.draft.notes.append(f"{row.line.where}: passed over the {row.count} beside the heading")
            match role := self._role(row, following):
                case "title":
                    headings.take_title(row.line, self.draft)
                case "prose":
                    headings.pass_over(row.line, self.draft)
                case "units" | "upgrades":
                    self._take_units(row, starts_unit=role == "units")
                case _:
                    self.section, self.unit_row = role, None
                    getattr(self.draft, role).extend(row.names)

    def _kinds(self, row: _Row | None) -> frozenset[str]:
        return self.lexicon.kinds(row.names[0].name) if row and row.names else frozenset()

    def _role(self, row: _Row, following: _Row | None) -> str:
        kinds = self._kinds(row)
        if cards := self._card_section(row, following):
            return cards
        if not self.draft.units and not self.section and self._is_title(row, following):
            return "title"
        if not kinds and self._is_prose(row):
            return "prose"
        if (row.label or row.names[0].share) and self.draft.units:
            return "upgrades"
        if self.unit_row is None or kinds == {"units"} or self.lexicon.is_counterpart(row.names[0].name):
            return "units"
        return "upgrades" if "upgrades" in kinds and "units" not in kinds else self._by_layout(row)

    def _card_section(self, row: _Row, following: _Row | None) -> str:
        """Which pile of cards the line belongs to, or "" if it is about units."""
        kinds = [self.lexicon.kinds(name.name) for name in row.names]
        current = self.section if self.section in CARD_SECTIONS else ""
        if "units" in kinds[0] or row.label:
            return ""
        among_cards = row.pipped or len(kinds) > 1 or self._kinds(following) & set(CARD_SECTIONS)
        if not (current or self.draft.units or among_cards):
            return ""  # a list may be named after a card
        if not current and any(kind == {"upgrades"} for kind in kinds[1:]):
            return ""
        hand = "contingencies" if current == "contingencies" else "commands"
        for kind, section in (("commands", hand), ("battle_cards", "battle_cards")):
            sure = [kind in found and (current or "upgrades" not in found) for found in kinds]
            if any(known and not name.bracketed for known, name in zip(sure, row.names, strict=True)):
                return section
        costly = any(cost > 4 for name in row.names for cost in name.costs)
        if current:
            # A line of unknown names without pips, after a whole hand, is the battle deck.
            apart = len(kinds) > 1 or (row.line.after_blank and not self.double_spaced)
            whole_hand = len(self.draft.commands) >= WHOLE_HAND and apart and not row.pipped
            if costly or (not row.opens and self._is_prose(row)):
                return ""
            return "battle_cards" if whole_hand and current == "commands" else current
        if costly or not row.pipped or kinds[0] == {"upgrades"}:
            return ""
        return "commands" if self._leads_to_hand(row) else ""

    def _leads_to_hand(self, row: _Row) -> bool:
        """Whether this line's dots are pips rather than a bullet."""
        if PIP * 2 in row.line.style[1] + row.line.text:
            return True
        start = next(index for index, other in enumerate(self.rows) if other is row)
        for other in self.rows[start + 1 : start + 3]:
            if other.opens or not other.pipped or self._kinds(other) & {"units", "upgrades"}:
                break
            if PIP * 2 in other.line.style[1] + other.line.text:
                return True
        return False

    def _is_title(self, row: _Row, following: _Row | None) -> bool:
        first = row.names[0]
        if headings.states_total(row.line.text):
            return True
        total_follows = following and self.draft.limit is None and headings.states_total(following.line.text)
        if total_follows and not row.priced:
            return True
        if "units" in self._kinds(row) or squashed(first.name) in map(squashed, RETIRED_UNITS):
            return False
        if any(name.count and "units" in self.lexicon.kinds(name.name) for name in row.names):
            return False
        if any(cost >= headings.SMALLEST_ARMY for name in row.names for cost in name.costs):
            return not (first.count or first.times)
        has_upgrades = any("upgrades" in self.lexicon.kinds(name.name) for name in row.names[1:]) or (
            self._kinds(following) == {"upgrades"}
        )
        bulleted = row.line.style[1] and self.styles["units", row.line.style]
        costed = first.count or first.times or any(cost >= 15 for cost in first.costs)
        if costed or has_upgrades or bulleted:
            return False
        spellings = [squashed(card.name) for card in self.lexicon.cards.units]
        misspelt = get_close_matches(squashed(first.name)[:80], spellings, n=1, cutoff=0.85)
        return not (misspelt or (len(row.names) == 1 and self.lexicon.partly("units", first.name)))

    def _is_prose(self, row: _Row) -> bool:
        if any(self.lexicon.kinds(name.name) for name in row.names[:2]):
            return False
        longest = max(len(name.name.split()) for name in row.names)
        sentence = row.line.text[-1] in ".!?:" and not row.priced and not row.pipped
        return longest > LONGEST_NAME or (sentence and self.section not in CARD_SECTIONS and longest > 3)

    def _by_layout(self, row: _Row) -> str:
        """The role of a line whose first name is both a unit's and an upgrade's, or is neither."""
        assert self.unit_row
        first, style = row.names[0], row.line.style
        as_unit, as_upgrade = self.styles["units", style], self.styles["upgrades", style]
        loosely = self.lexicon.loose_kinds(first.name)
        if style != self.unit_row.line.style and not (as_unit and as_upgrade):
            indent, bullet = self.unit_row.line.style
            deeper = style[0] > indent or (style[0] == indent and len(style[1]) >= len(bullet))
            return "upgrades" if as_upgrade or (deeper and not as_unit) else "units"
        # Units and upgrades look alike here, or no upgrade has a line to itself.
        if len(loosely) == 1 and loosely < {"units", "upgrades"}:
            return next(iter(loosely))
        if not as_upgrade or first.count or first.times or "=" in row.line.text:
            return "units"
        if row.line.after_blank and not self.double_spaced:
            return "units"
        if first.costs:
            return "units" if first.costs[0] >= CHEAPEST_UNIT else "upgrades"
        return "upgrades" if not loosely or self._could_join(first) else "units"

    def _could_join(self, name: Phrase) -> bool:
        units = self.lexicon.exactly("units", self.draft.units[-1].mention.name)
        upgrades = self.lexicon.exactly("upgrades", name.name) or self.lexicon.partly("upgrades", name.name)
        return any(not FieldedUnit(unit).misfit(upgrade) for unit in units for upgrade in upgrades)

    def _take_units(self, row: _Row, *, starts_unit: bool) -> None:
        spare = row.label == "loadout"
        if starts_unit:
            self._take_title_in_brackets(row)
        for name in row.names:
            another = self.lexicon.kinds(name.name) == {"units"} and not name.bracketed
            if another or (starts_unit and name is row.names[0]):
                self.section = self.section if self.section in (*RANKS, "counterpart") else "units"
                heading = self.section.replace("units", "")
                self.draft.units.append(DraftUnit(name, heading=heading, summed="=" in row.line.text))
                self.unit_row = row
                self._take_small_number(name)
            elif squashed(name.name) == "loadout":
                spare = True
            elif spare or name.spare:
                self.draft.units[-1].loadout.append(name.name)
            elif not (name.labels and headings.labels_upgrades(name.name)):
                self.draft.units[-1].upgrades.append(name)
            if name.times is not None and row is self.unit_row:
                _take_count(self.draft.units[-1], name.times)
            elif name.times is not None:
                name.count = name.times

    def _take_small_number(self, unit: Phrase) -> None:
        """No unit costs so little, so in a column of its own the number is a count."""
        if unit.cell is not None and unit.count is None and unit.times is None:
            unit.count = unit.cell
            unit.costs.remove(unit.cell)
            if unit.count > 1:
                self.draft.notes.append(
                    f"{unit.where}: read {unit.count} as a count; a count is written '{unit.count}x'"
                )
        elif unit.costs and 1 < unit.costs[0] < 10:
            doubt = f"read {unit.costs[0]} as points; a count is written '{unit.costs[0]}x'"
            self.draft.notes.append(f"{unit.where}: {doubt}")

    def _take_title_in_brackets(self, row: _Row) -> None:
        """In "Name (Words) 75", words that are no upgrade are a title which these cards lack."""
        first, *rest = row.names
        if not rest or not rest[0].bracketed or any(name.bracketed for name in rest[1:2]):
            return
        words = rest[0]
        priced_after = first.costs and not words.costs and f"{first.name} (" in row.line.text
        known = self.lexicon.exactly("units", first.name)
        titled = not known or any(card.title or card.limit for card in known)
        upgrades_below = any(kind == "upgrades" and style != row.line.style for kind, style in self.styles)
        is_upgrade = "upgrades" in self.lexicon.loose_kinds(words.name) and (known or not upgrades_below)
        in_title = self.lexicon.partly("units", f"{first.name} {words.name}")
        is_title = ((priced_after and titled) or in_title) and not is_upgrade
        if is_title or headings.section(words.name) in RANKS or squashed(words.name) == "striketeam":
            first.name += f" ({words.name})"
            del row.names[1]


def _take_count(unit: DraftUnit, count: int) -> None:
    if unit.mention.count not in (None, count):
        counts = f"{quoted(unit.mention.count)} and {quoted(count)}"
        raise Error(f"gives two counts for {quoted(unit.mention.name)}: {counts}", unit.mention.where)
    unit.mention.count = count
