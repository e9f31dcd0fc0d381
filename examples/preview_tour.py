"""A player that goes out of its way to show the preview rules, and otherwise plays as heuristic/1 does.

enfilade replay examples/legion-preview-battle.toml --players examples.preview_tour:player
"""

from enfilade.play import Action, State


def player(state: State) -> Action:
    actions = state.legal_actions()
    kinds = {action.kind for action in actions}
    compulsory = kinds == {"move"}
    for action in actions:
        if action.kind == "withdraw":
            return action
        if action.kind == "jump" or compulsory:
            events = {event.kind for event in state.copy().apply(action)}
            if events & {"melee", "displace"}:
                return action
    if "aim" in kinds:
        unit = next(action.unit for action in actions if action.kind == "aim")
        if state.battle.units[unit].name in ("Fleet Troopers", "Snowtroopers"):
            return Action("ready", unit) if "standby" in kinds else Action("done")
        if "move" in kinds and "pivot" in kinds and "disabled" in state.view().notes[unit]:
            return next(action for action in actions if action.kind == "move")
    return state.heuristic(1)
