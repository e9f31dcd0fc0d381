"""Star Wars: Legion."""

from enfilade._common import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from enfilade.legion.advice import Advice as Advice
    from enfilade.legion.advice import AdviceOption as AdviceOption
    from enfilade.legion.analysis.comparison import Comparison as Comparison
    from enfilade.legion.analysis.matchups import Matchup as Matchup
    from enfilade.legion.army.army_list import ArmyList as ArmyList
    from enfilade.legion.army.army_list import Entry as Entry
    from enfilade.legion.army.army_list import Problem as Problem
    from enfilade.legion.army.checking import CheckedUnit as CheckedUnit
    from enfilade.legion.army.checking import ListCheck as ListCheck
    from enfilade.legion.batch import BatchOdds as BatchOdds
    from enfilade.legion.batch import BatchRolls as BatchRolls
    from enfilade.legion.batch import columns as columns
    from enfilade.legion.battle_file.coverage import battle_coverage as battle_coverage
    from enfilade.legion.focus_fire import FocusOdds as FocusOdds
    from enfilade.legion.focus_fire import FocusOrder as FocusOrder
    from enfilade.legion.focus_fire import FocusStep as FocusStep
    from enfilade.legion.lists.reading import read_list as read_list
    from enfilade.legion.pools.named import attack as attack
    from enfilade.legion.results import AttackOdds as AttackOdds
    from enfilade.legion.rolls import AttackRolls as AttackRolls
    from enfilade.legion.scenario import Attack as Attack
    from enfilade.legion.summaries import Summary as Summary
    from enfilade.legion.summaries import Threat as Threat
    from enfilade.legion.summaries import UnitSummary as UnitSummary
    from enfilade.legion.throws import AttackThrow as AttackThrow

__getattr__, __dir__, __all__ = lazy.exports(__name__, __file__)
