from . import dice as dice
from . import helldorado as helldorado
from . import helldorado_battle as helldorado_battle
from . import legion_attack as legion_attack
from . import legion_battle as legion_battle
from . import legion_cards as legion_cards
from . import legion_pools as legion_pools
from . import play as play

VERSION: str
STREAM_VERSION: int
