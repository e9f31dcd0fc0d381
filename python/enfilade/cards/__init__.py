"""Star Wars: Legion's cards: the built-in ones, imported ones, and finding them by name."""

from enfilade._common import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from enfilade.cards.card_set import CardSet as CardSet
    from enfilade.cards.card_set import builtin as builtin
    from enfilade.cards.equipment import upgrades_for as upgrades_for
    from enfilade.cards.fielded import FieldedUnit as FieldedUnit
    from enfilade.cards.fielded import Mini as Mini
    from enfilade.cards.loading import forget as forget
    from enfilade.cards.loading import import_file as import_file
    from enfilade.cards.loading import imported as imported
    from enfilade.cards.loading import load as load
    from enfilade.cards.lookup import Coverage as Coverage
    from enfilade.cards.lookup import coverage as coverage
    from enfilade.cards.lookup import search as search
    from enfilade.cards.lookup import show as show
    from enfilade.cards.model import Ability as Ability
    from enfilade.cards.model import BattleCard as BattleCard
    from enfilade.cards.model import CommandCard as CommandCard
    from enfilade.cards.model import Dice as Dice
    from enfilade.cards.model import Keyword as Keyword
    from enfilade.cards.model import Range as Range
    from enfilade.cards.model import Restriction as Restriction
    from enfilade.cards.model import UnitCard as UnitCard
    from enfilade.cards.model import UpgradeCard as UpgradeCard
    from enfilade.cards.model import Weapon as Weapon

__getattr__, __dir__, __all__ = lazy.exports(__name__, __file__)
