"""Environments for search and learning, for either game."""

from enfilade._common import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from enfilade.envs.layouts import ObservationLayout as ObservationLayout
    from enfilade.envs.layouts import menu as menu
    from enfilade.envs.turns import aec_env as aec_env
    from enfilade.envs.turns import gymnasium_env as gymnasium_env
    from enfilade.envs.vector import Batch as Batch
    from enfilade.envs.vector import VectorEnv as VectorEnv

__getattr__, __dir__, __all__ = lazy.exports(__name__, __file__)
