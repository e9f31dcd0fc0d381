"""Star Wars: Legion."""

from enfilade import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from enfilade.legion import lists as lists
    from enfilade.legion.advice import Advice as Advice
    from enfilade.legion.batch import BatchOdds as BatchOdds
    from enfilade.legion.batch import BatchRolls as BatchRolls
    from enfilade.legion.batch import columns as columns
    from enfilade.legion.focus_fire import FocusOdds as FocusOdds
    from enfilade.legion.lists.reading import read_list as read_list
    from enfilade.legion.pools import attack as attack
    from enfilade.legion.results import AttackOdds as AttackOdds
    from enfilade.legion.rolls import AttackRolls as AttackRolls
    from enfilade.legion.scenario import Attack as Attack
    from enfilade.legion.throws import AttackThrow as AttackThrow

__getattr__, __dir__, __all__ = lazy.exports(
    __name__,
    {
        "Advice": "advice",
        "Attack": "scenario",
        "AttackOdds": "results",
        "AttackRolls": "rolls",
        "AttackThrow": "throws",
        "BatchOdds": "batch",
        "BatchRolls": "batch",
        "FocusOdds": "focus_fire",
        "attack": "pools",
        "columns": "batch",
        "lists": "lists",
        "read_list": "lists.reading",
    },
)
