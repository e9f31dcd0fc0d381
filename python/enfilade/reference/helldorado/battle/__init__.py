"""The Hell Dorado game of docs/spec/helldorado-battle-rules.md in plain Python, as a twin for the core.

`sequence.battle` tells a whole game from top to bottom. Wherever a side or a die must decide, it yields a
`Question` and is sent the action that answers it.
"""

from enfilade.reference.helldorado.battle.game import Game

__all__ = ["Game"]
