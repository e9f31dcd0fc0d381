"""Long runs of games or rolls, in shards: on this machine's threads, on any executor, or on a cluster."""

from enfilade._common import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from enfilade.runs.estimates import Estimate as Estimate
    from enfilade.runs.simulation import Simulation as Simulation
    from enfilade.runs.simulation import UnitResult as UnitResult
    from enfilade.runs.sweeps import Cell as Cell
    from enfilade.runs.sweeps import Sweep as Sweep

__getattr__, __dir__, __all__ = lazy.exports(__name__, __file__)
