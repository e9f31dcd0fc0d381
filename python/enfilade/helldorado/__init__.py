"""Hell Dorado: exchanges, duels, profiles, companies and battles."""

from enfilade._common import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from enfilade.helldorado.batch import BatchOdds as BatchOdds
    from enfilade.helldorado.batch import BatchRolls as BatchRolls
    from enfilade.helldorado.companies import CheckedUnit as CheckedUnit
    from enfilade.helldorado.companies import CompanyCheck as CompanyCheck
    from enfilade.helldorado.companies import Problem as Problem
    from enfilade.helldorado.companies import check_company as check_company
    from enfilade.helldorado.duels import DuelOdds as DuelOdds
    from enfilade.helldorado.duels import DuelRolls as DuelRolls
    from enfilade.helldorado.exchange import Exchange as Exchange
    from enfilade.helldorado.library import Library as Library
    from enfilade.helldorado.library import load_profiles as load_profiles
    from enfilade.helldorado.matchups import CompanyMatchup as CompanyMatchup
    from enfilade.helldorado.matchups import Pairing as Pairing
    from enfilade.helldorado.matchups import matchup as matchup
    from enfilade.helldorado.model import Changes as Changes
    from enfilade.helldorado.model import Order as Order
    from enfilade.helldorado.model import Profile as Profile
    from enfilade.helldorado.model import Spell as Spell
    from enfilade.helldorado.results import ExchangeOdds as ExchangeOdds
    from enfilade.helldorado.rolls import ExchangeRolls as ExchangeRolls
    from enfilade.helldorado.throws import ExchangeThrow as ExchangeThrow

__getattr__, __dir__, __all__ = lazy.exports(__name__, __file__)
