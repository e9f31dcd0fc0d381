"""A replay's events as the lines of a story, which both the text and the page tell."""

from __future__ import annotations

from dataclasses import dataclass, field

from enfilade._common.words import counted, printable
from enfilade.play.replay_file import Change, Deed, Ending, Header, Step

HEADINGS = ("activation", "end_phase")  # what follows one of these belongs under it
INTERLUDES = ("token", "pass")  # these come between activations
LOSSES = ("wound", "casualty")  # these come one mini at a time


@dataclass
class Line:
    """One event, a run of dice, or a unit's losses. `changes` bring the table up to date with it."""

    kind: str
    text: str
    names: tuple[int, ...]
    changes: list[Change] = field(default_factory=list)


def lines(header: Header, steps: list[Step], ending: Ending) -> list[Line]:
    """The whole game, from the table as it is first set to the result."""
    told = [Line("start", introduction(header), ())]
    run: list[Deed] = []  # the events of the last line, while more may join them
    for step in steps:
        first = len(told)
        for place, event in enumerate(step.events):
            is_die = step.actor == "chance" and place == 0
            if run and _same_losses(run[-1], event):
                run.append(event)
            elif run and is_die and _same_roll(run[-1], event):
                told[-1].text += f", {printable(_split_die(event)[1])}"
            else:
                told.append(Line(event.kind, _sentence(event.text), event.names))
                run = [event] if is_die or event.kind in LOSSES else []
            if event.kind in LOSSES and 0 <= event.unit < len(header.units):
                told[-1].text = _sentence(f"{header.units[event.unit].name} {_losses(run)}")
        if step.table is not None:
            told[min(first, len(told) - 1) if step.step else 0].changes.append(step.table)
    return [*told, Line("end", result(header, ending), ())]


def _sentence(words: str) -> str:
    return printable(words[:1].upper() + words[1:])


def _split_die(event: Deed) -> tuple[str, str]:
    """Who rolls and why, and what the die shows: all that follows the last colon, or else the last word."""
    roll, colon, face = event.text.rpartition(": ")
    if not colon or face.count(" ") > 1:  # such a colon is part of a name
        roll, _, face = event.text.rpartition(" ")
    return roll, face


def _same_roll(one: Deed, other: Deed) -> bool:
    """Whether two events are dice that read alike but for what they show, and can share a line."""
    first, second = ((event.kind, event.names, _split_die(event)[0]) for event in (one, other))
    return first == second and one.kind not in INTERLUDES


def _same_losses(one: Deed, other: Deed) -> bool:
    return one.kind in LOSSES and other.kind in LOSSES and one.unit == other.unit


def _losses(events: list[Deed]) -> str:
    wounds = sum(event.option for event in events if event.kind == "wound")
    minis = sum(event.kind == "casualty" for event in events)
    parts = {f"takes {counted(wounds, 'wound')}": wounds, f"loses {counted(minis, 'mini')}": minis}
    return " and ".join(part for part, count in parts.items() if count)


def introduction(header: Header) -> str:
    first, second = (f"{side} ({player})" for side, player in zip(header.sides, header.players, strict=True))
    edges = ", table edges swapped" if header.swapped else ""
    return printable(f"{first} against {second}: game {header.game} of seed {header.seed}{edges}")


def result(header: Header, ending: Ending) -> str:
    score = ending.score[::-1] if ending.winner == 1 else ending.score
    verdict = "A draw" if ending.winner is None else f"Victory for {header.sides[ending.winner]}"
    return printable(f"{verdict}, {score[0]} to {score[1]}, in round {ending.rounds}")


def text(header: Header, steps: list[Step], ending: Ending) -> str:
    """A playthrough, with each activation indented under its heading."""
    out = [printable(f"{header.title} ({header.provenance.get('rules')})")]
    indent = ""
    for line in lines(header, steps, ending):
        if line.kind in ("round", "end"):
            out += ["", line.text]
            indent = "  "
        elif line.kind in HEADINGS + INTERLUDES:
            out.append(f"  {line.text}")
            indent = "    " if line.kind in HEADINGS else "  "
        else:
            out.append(indent + line.text)
    return "\n".join(out) + "\n"
