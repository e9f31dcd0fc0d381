"""Compares a folder's answers with its baseline."""

from __future__ import annotations

import math
from collections.abc import Iterator

import enfilade
from enfilade._common import files, values
from enfilade._common.long_calls import Deadline, Progress, checked_progress
from enfilade.baseline import answers, stored
from enfilade.baseline.answers import Answered
from enfilade.baseline.reports import Move, Report
from enfilade.baseline.stored import Entry
from enfilade.errors import Error, quoted

DEFAULT_TOLERANCE = 1e-9


def check(
    folder: files.Path,
    *,
    tolerance: float = DEFAULT_TOLERANCE,
    battle_tolerance: float | None = None,
    noise: float = 0,
    cards: object = None,
    threads: int | None = None,
    progress: Progress | None = None,
    timeout: float | None = None,
) -> Report:
    """Work out a folder's answers again, and report those that differ from its baseline.

    The tolerances are absolute, and `battle_tolerance` is `tolerance` unless given. A battle's answer may
    also move by `noise` times its sampling noise. Only the cards that the baseline names are used, unless
    `cards` gives others to try in their place.
    """
    root, report = stored.as_folder(folder), checked_progress(progress)
    allowed = {"scenario": _tolerance(tolerance, "tolerance")}
    allowed["battle"] = _tolerance(
        tolerance if battle_tolerance is None else battle_tolerance, "battle_tolerance"
    )
    noise = _tolerance(noise, "noise")
    baseline = stored.read(root)
    if baseline is None:
        raise Error(f"has no {stored.NAME}: make it with `enfilade baseline record`", source=str(root))
    card_files = [root / name for name in baseline.cards] if cards is None else cards
    answerer = answers.Answerer(
        cards_for=answers.legion_cards(card_files),
        games=baseline.games,
        seed=values.seed(baseline.seed),
        players=baseline.players,
        threads=values.threads(threads),
        deadline=Deadline(timeout),
    )
    # Cards that cannot be read are bad input, and not a change in every file.
    for rules in {entry.rules for entry in baseline.files.values()}:
        answerer.cards_for(rules)
    asked, _ = answers.survey(root)
    moves: list[Move] = []
    problems = [
        f"{name}: is recorded, but is no longer there" for name in baseline.files if name not in asked
    ]
    notes = []
    if baseline.enfilade != enfilade.__version__:
        notes.append(f"recorded by Enfilade {baseline.enfilade}, and checked by {enfilade.__version__}")
    for index, name in enumerate(asked):
        report_share = answers.share_of(report, index, len(asked))
        if (recorded := baseline.files.get(name)) is None:
            problems.append(f"{name}: is not recorded yet")
        else:
            try:
                now = answerer.answer(root / name, report_share)
            except Error as error:
                answerer.deadline.left()
                problems.append(
                    f"{name}: is now refused: {Error(error.cause, error.field, error.suggestions)}"
                )
            else:
                moves += _moves(name, recorded, now, allowed[recorded.kind], noise)
                notes += (f"{name}: {note}" for note in (*_notes(recorded, now.entry), *now.entry.notes))
        report_share(1)
    return Report(
        files=len({*asked, *baseline.files}),
        moves=tuple(moves),
        problems=tuple(problems),
        notes=tuple(notes),
        provenance={"version": enfilade.__version__, "recorded_by": baseline.enfilade},
    )


def _tolerance(value: object, field: str) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value < math.inf:
        raise Error(f"must be a number, 0 or more, not {quoted(value)}", field)
    return value


def _moves(name: str, recorded: Entry, now: Answered, tolerance: float, noise: float) -> Iterator[Move]:
    before, after = dict(recorded.answers), dict(now.entry.answers)
    # Past the end of a distribution, the chance is 0.
    for one, other in ((before, after), (after, before)):
        for answer in other:
            distribution, is_chance, _ = answer.rpartition(".pmf.")
            if is_chance and f"{distribution}.mean" in one:
                one.setdefault(answer, 0.0)
    for answer, old in before.items():
        new = after.get(answer)
        allowed = max(tolerance, noise * now.noise.get(answer, 0))
        if new is None or round(abs(new - old), answers.DECIMALS) > allowed:
            yield Move(name, answer, old, new, now.noise.get(answer))


def _notes(recorded: Entry, now: Entry) -> Iterator[str]:
    if recorded.rules != now.rules:
        yield f"its rules were {recorded.rules}, and are {now.rules}"
    if recorded.signature != now.signature:
        yield "the same seed now plays other games"
    if recorded.unmodelled != now.unmodelled:
        before, after = (", ".join(entry.unmodelled) or "nothing" for entry in (recorded, now))
        yield f"not modelled: {after} (was {before})"
    if new := [answer for answer in now.answers if answer not in recorded.answers and ".pmf." not in answer]:
        yield f"not recorded yet: {', '.join(new)}"
