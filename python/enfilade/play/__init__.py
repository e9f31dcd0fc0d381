"""Battles of either game: states, players, runs of games and replays."""

from enfilade import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from enfilade.play import players as players
    from enfilade.play.actions import Action as Action
    from enfilade.play.actions import Event as Event
    from enfilade.play.battle import Battle as Battle
    from enfilade.play.battle import load_battle as load_battle
    from enfilade.play.games import play_games as play_games
    from enfilade.play.players import Dice as Dice
    from enfilade.play.replays import Replay as Replay
    from enfilade.play.replays import record as record
    from enfilade.play.replays import replay as replay
    from enfilade.play.state import Outcome as Outcome
    from enfilade.play.state import State as State

__getattr__, __dir__, __all__ = lazy.exports(
    __name__,
    {
        "Action": "actions",
        "Battle": "battle",
        "Dice": "players",
        "Event": "actions",
        "Outcome": "state",
        "Replay": "replays",
        "State": "state",
        "load_battle": "battle",
        "play_games": "games",
        "players": "players",
        "record": "replays",
        "replay": "replays",
    },
)
