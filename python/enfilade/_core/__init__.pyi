from . import dice as dice
from . import helldorado as helldorado
from . import helldorado_game as helldorado_game
from . import legion_attack as legion_attack
from . import legion_game as legion_game
from . import play as play

VERSION: str
STREAM_VERSION: int
