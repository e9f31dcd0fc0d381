"""Army lists as builders export them and players paste them."""

from enfilade import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from enfilade.legion.lists.army_list import ArmyList as ArmyList
    from enfilade.legion.lists.army_list import Entry as Entry
    from enfilade.legion.lists.army_list import Problem as Problem
    from enfilade.legion.lists.reading import read_list as read_list

__getattr__, __dir__, __all__ = lazy.exports(
    __name__,
    {"ArmyList": "army_list", "Entry": "army_list", "Problem": "army_list", "read_list": "reading"},
)
