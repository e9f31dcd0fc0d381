"""Exact odds, bulk dice and whole battles for Star Wars: Legion and Hell Dorado."""

from enfilade import _core
from enfilade._common import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from enfilade import baseline as baseline
    from enfilade import cards as cards
    from enfilade import contests as contests
    from enfilade import dice as dice
    from enfilade import envs as envs
    from enfilade import helldorado as helldorado
    from enfilade import legion as legion
    from enfilade import play as play
    from enfilade import reference as reference
    from enfilade import runs as runs
    from enfilade._common.lanes import available_lanes as available_lanes
    from enfilade.armies import Check as Check
    from enfilade.armies import check as check
    from enfilade.benchmark import Bench as Bench
    from enfilade.benchmark import Workload as Workload
    from enfilade.benchmark import bench as bench
    from enfilade.columns import Distributions as Distributions
    from enfilade.contests.improving import improve as improve
    from enfilade.contests.tournaments import tournament as tournament
    from enfilade.contests.versus import simulate_lists as simulate_lists
    from enfilade.distribution import Distribution as Distribution
    from enfilade.errors import Error as Error
    from enfilade.helldorado.duels import duel as duel
    from enfilade.legion.analysis.comparison import compare as compare
    from enfilade.legion.analysis.matchups import matchup as matchup
    from enfilade.legion.focus_fire import focus as focus
    from enfilade.legion.summaries import summary as summary
    from enfilade.many import odds_many as odds_many
    from enfilade.many import roll_many as roll_many
    from enfilade.play.battle import load_battle as load_battle
    from enfilade.play.replays import replay as replay
    from enfilade.questions import advise as advise
    from enfilade.questions import load as load
    from enfilade.questions import odds as odds
    from enfilade.questions import roll as roll
    from enfilade.questions import throw as throw
    from enfilade.runs.simulation import simulate as simulate
    from enfilade.runs.sweeps import sweep as sweep

if not hasattr(_core, "VERSION"):
    raise ImportError("Enfilade's C++ core is not built: run `pip install .` in the project's folder")

__version__ = _core.VERSION

__getattr__, __dir__, __all__ = lazy.exports(__name__, __file__)
