from enfilade.helldorado.model import Plan

from .play import Engine

def engine(plan: Plan, /) -> Engine: ...
