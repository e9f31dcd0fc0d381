"""The rules in plain Python with fractions, which the core is tested against."""

from typing import TYPE_CHECKING

from enfilade._common import lazy

if TYPE_CHECKING:
    from enfilade.reference import dice as dice
    from enfilade.reference.duels import duel as duel
    from enfilade.reference.focus_fire import focus as focus
    from enfilade.reference.questions import odds as odds
    from enfilade.reference.questions import roll as roll
    from enfilade.reference.questions import throw as throw

__getattr__, __dir__, __all__ = lazy.exports(__name__, __file__)
