"""Hell Dorado: exchanges, duels, profiles, companies and battles."""

from enfilade import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from enfilade.helldorado import batch as batch
    from enfilade.helldorado.companies import CompanyCheck as CompanyCheck
    from enfilade.helldorado.companies import check_company as check_company
    from enfilade.helldorado.duels import Duel as Duel
    from enfilade.helldorado.duels import duel as duel
    from enfilade.helldorado.exchange import Exchange as Exchange
    from enfilade.helldorado.library import load_profiles as load_profiles
    from enfilade.helldorado.model import Profile as Profile
    from enfilade.helldorado.results import ExchangeOdds as ExchangeOdds
    from enfilade.helldorado.rolls import ExchangeRolls as ExchangeRolls
    from enfilade.helldorado.rolls import ExchangeThrow as ExchangeThrow
    from enfilade.helldorado.scenario import read_scenario as read_scenario

__getattr__, __dir__, __all__ = lazy.exports(
    __name__,
    {
        "CompanyCheck": "companies",
        "Duel": "duels",
        "Exchange": "exchange",
        "ExchangeOdds": "results",
        "ExchangeRolls": "rolls",
        "ExchangeThrow": "rolls",
        "Profile": "model",
        "batch": "batch",
        "check_company": "companies",
        "duel": "duels",
        "load_profiles": "library",
        "read_scenario": "scenario",
    },
)
