"""Pins the answers for a folder of scenarios and battles, and later says what has moved."""

from enfilade._common import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from enfilade.baseline.checking import check as check
    from enfilade.baseline.recording import record as record
    from enfilade.baseline.reports import Move as Move
    from enfilade.baseline.reports import Report as Report
    from enfilade.baseline.stored import Baseline as Baseline
    from enfilade.baseline.stored import Entry as Entry

__getattr__, __dir__, __all__ = lazy.exports(__name__, __file__)
