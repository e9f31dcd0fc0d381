"""A replay's events as the lines of a story, which both the text and the page tell."""

from __future__ import annotations

from dataclasses import dataclass, field

from enfilade.play.replay_file import Change, Deed, Ending, Header, Step
from enfilade.words import printable

HEADINGS = ("round", "activation")


@dataclass
class Line:
    """One event, or a run of dice. `changes` bring the table up to date with it."""

    kind: str
    text: str
    names: tuple[int, ...]
    changes: list[Change] = field(default_factory=list)


def lines(header: Header, steps: list[Step], ending: Ending) -> list[Line]:
    """The whole game, from the table as it is first set to the result."""
    told = [Line("start", introduction(header), ())]
    previous: Deed | None = None
    for step in steps:
        first = len(told)
        for event in step.events:
            if step.actor == "chance" and previous is not None and _same_roll(previous, event):
                told[-1].text += f", {printable(event.text).rpartition(' ')[2]}"
            else:
                told.append(Line(event.kind, printable(event.text[:1].upper() + event.text[1:]), event.names))
            previous = event if step.actor == "chance" else None
        if step.table is not None:
            told[min(first, len(told) - 1) if step.step else 0].changes.append(step.table)
    return [*told, Line("end", result(header, ending), ())]


def _same_roll(one: Deed, other: Deed) -> bool:
    """Whether two dice read alike but for their last word, and can share a line."""
    first, second = ((event.kind, event.names, event.text.rpartition(" ")[0]) for event in (one, other))
    return first == second and one.kind not in HEADINGS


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
        elif line.kind == "activation":
            out.append(f"  {line.text}")
            indent = "    "
        else:
            out.append(indent + line.text)
    return "\n".join(out) + "\n"
