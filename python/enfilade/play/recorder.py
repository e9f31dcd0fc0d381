"""Plays a game's actions, and writes down what they do as the lines of a replay."""

from __future__ import annotations

from enfilade.play import drawing, replay_file
from enfilade.play.actions import Action, Event
from enfilade.play.battle import Battle, State
from enfilade.play.players import Dice
from enfilade.play.replay_file import Change, Deed, Ending, Header, Step


def waive(state: State) -> list[Event]:
    """Pass over the step that release 0.1.0 did not have, if the state is at it."""
    kind, events = state.battle._facts["waiver"], []
    while kind >= 0 and not state.refusal(waiver := state.battle._words.action((kind, 0, 0, 0, 0, 0, 0))):
        events += state.apply(waiver)
    return events


class Recorder:
    """With `waiving`, for a record that is older than a step of the game, that step is passed over."""

    def __init__(self, battle: Battle, dice: Dice, swapped: bool, *, waiving: bool = False) -> None:
        self.battle, self.dice, self.swapped, self._waiving = battle, dice, swapped, waiving
        self.state, events = battle.opening(swapped)
        events += self._waive()
        self._shown = Change()
        self.steps = [Step(0, events=self._deeds(events), table=self._change())]

    def play(self, action: Action) -> None:
        actor = self.state.actor
        events = self._deeds(self.dice._apply(self.state, action) + self._waive())
        self.steps.append(Step(len(self.steps), actor, Deed(*action), events, self._change()))

    def header(self, players: tuple[str, str]) -> Header:
        battle = self.battle
        return Header(
            format=replay_file.FORMAT,
            version=replay_file.VERSION,
            title=battle.title,
            seed=self.dice.seed,
            game=self.dice.game,
            swapped=self.swapped,
            players=players,
            provenance=battle.provenance,
            unmodelled=list(battle.unmodelled),
            sides=(battle.sides[0], battle.sides[1]),
            units=list(battle.units),
            board=battle.board,
            battle=battle.to_dict(),
        )

    def ending(self) -> Ending:
        return Ending(**self.state.outcome._asdict(), hash=f"{self.dice._playout.hash:016x}")

    def _waive(self) -> list[Event]:
        return waive(self.state) if self._waiving else []

    def _deeds(self, events: list[Event]) -> list[Deed]:
        return [Deed(*event, names=tuple(self.battle._words.units_named(event))) for event in events]

    def _change(self) -> Change | None:
        view, before = self.state.view(), self._shown
        pieces = drawing.pieces_by_unit(view, len(self.battle.units))
        now = Change(view.caption, dict(enumerate(pieces)), dict(enumerate(view.notes)), list(view.areas))
        self._shown = now
        if now == before:
            return None
        return Change(
            caption=None if now.caption == before.caption else now.caption,
            pieces={unit: minis for unit, minis in now.pieces.items() if minis != before.pieces.get(unit)},
            notes={unit: note for unit, note in now.notes.items() if note != before.notes.get(unit)},
            areas=None if now.areas == before.areas else now.areas,
        )
