"""Questions about army lists that many games answer: which wins, how they rank, and what to change."""

from enfilade._common import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from enfilade.contests.cautions import Cautions as Cautions
    from enfilade.contests.improving import Change as Change
    from enfilade.contests.improving import Improvement as Improvement
    from enfilade.contests.records import Record as Record
    from enfilade.contests.tournaments import Standing as Standing
    from enfilade.contests.tournaments import Tournament as Tournament
    from enfilade.contests.versus import ListSimulation as ListSimulation
    from enfilade.contests.versus import SecondOpinion as SecondOpinion

__getattr__, __dir__, __all__ = lazy.exports(__name__, __file__)
