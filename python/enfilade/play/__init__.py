"""Battles of either game: states, players, runs of games and replays."""

from enfilade._common import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from enfilade.play.actions import Action as Action
    from enfilade.play.actions import Event as Event
    from enfilade.play.battle import Battle as Battle
    from enfilade.play.battle import State as State
    from enfilade.play.games import play_games as play_games
    from enfilade.play.players import Dice as Dice
    from enfilade.play.replays import Replay as Replay
    from enfilade.play.replays import record as record
    from enfilade.play.search import Choice as Choice
    from enfilade.play.search import best_actions as best_actions
    from enfilade.play.search import redrawn as redrawn
    from enfilade.play.search import rollouts as rollouts
    from enfilade.play.setup import Area as Area
    from enfilade.play.setup import Board as Board
    from enfilade.play.setup import Piece as Piece
    from enfilade.play.setup import Unit as Unit
    from enfilade.play.setup import View as View
    from enfilade.play.state import Outcome as Outcome

__getattr__, __dir__, __all__ = lazy.exports(__name__, __file__)
