"""Exact odds, bulk dice and whole battles for Star Wars: Legion and Hell Dorado."""

from enfilade import _core, lazy

if not hasattr(_core, "VERSION"):
    raise ImportError("Enfilade's C++ core is not built: run `pip install .` in the project's folder")

__version__ = _core.VERSION

__getattr__, __dir__, __all__ = lazy.exports(
    __name__,
    {
        "Distribution": "distribution",
        "Error": "errors",
        "advise": "questions",
        "baseline": "baseline",
        "bench": "benchmark",
        "cards": "cards",
        "check": "armies",
        "compare": "legion.analysis.comparison",
        "dice": "dice",
        "duel": "helldorado.duels",
        "envs": "envs",
        "focus": "legion.focus_fire",
        "helldorado": "helldorado",
        "legion": "legion",
        "load": "questions",
        "load_battle": "play.battle",
        "matchup": "legion.analysis.matchups",
        "odds": "questions",
        "odds_many": "batches",
        "play": "play",
        "reference": "reference",
        "replay": "play.replays",
        "roll": "questions",
        "roll_many": "batches",
        "simulate": "runs.simulation",
        "sweep": "runs.sweeps",
    },
)
