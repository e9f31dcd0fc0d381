"""Writes a folder's baseline."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

import enfilade
from enfilade._common import files, limits, values
from enfilade._common.long_calls import Deadline, Progress, checked_progress
from enfilade.baseline import answers, stored
from enfilade.baseline.stored import Baseline
from enfilade.errors import Error, quoted
from enfilade.play.players import name_of

_FIRST = Baseline(enfilade="", cards=(), games=1000, seed=1, players="heuristic", files={})


def record(
    folder: files.Path,
    *,
    cards: files.Path | Sequence[files.Path] | None = None,
    games: int | None = None,
    seed: int | None = None,
    players: str | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
    timeout: float | None = None,
) -> Baseline:
    """Store the answers for every scenario and battle under a folder, in its enfilade-baseline.json.

    A scenario's answers are its exact odds, and a battle's the means of `games` games from `seed`. `cards`
    are files of Legion cards; an empty list is the built-in cards. `players` is the built-in player
    of both sides. An option that is not given stays as it was last recorded.
    """
    root, report = stored.as_folder(folder), checked_progress(progress)
    before = stored.read(root) or _FIRST
    card_files = before.cards if cards is None else _from_folder(cards, root)
    answerer = answers.Answerer(
        cards_for=answers.legion_cards([root / name for name in card_files]),
        games=values.whole(before.games if games is None else games, "games", 1, limits.GAMES),
        seed=values.seed(before.seed if seed is None else seed),
        players=name_of(values.instance(before.players if players is None else players, str, "players")),
        threads=values.threads(threads),
        deadline=Deadline(timeout),
    )
    asked, skipped = answers.survey(root)
    if not asked:
        raise Error("holds no scenario and no battle", source=str(root))
    entries = {}
    for index, name in enumerate(asked):
        report_share = answers.share_of(report, index, len(asked))
        entries[name] = answerer.answer(root / name, report_share).entry
        report_share(1)
    baseline = Baseline(
        enfilade=enfilade.__version__,
        cards=card_files,
        games=answerer.games,
        seed=answerer.seed,
        players=answerer.players,
        skipped=tuple(skipped),
        files=entries,
    )
    stored.write(root, baseline)
    return baseline


def _from_folder(cards: object, root: Path) -> tuple[str, ...]:
    """The card files as paths from the folder, which hold wherever the two are moved together."""
    found = []
    for path in cards if isinstance(cards, list | tuple) else [cards]:
        if not isinstance(path, str | os.PathLike):
            raise Error(f"must be files, which a later check can open, not {quoted(path)}", "cards")
        if not os.path.isfile(path):
            raise Error("is not a file", "cards", source=os.fspath(path))
        try:
            found.append(Path(os.path.relpath(os.path.realpath(path), root.resolve())).as_posix())
        except ValueError:  # on another drive
            found.append(Path(path).resolve().as_posix())
    return tuple(found)
