"""A distribution as a bar chart in the terminal."""

from enfilade.cli import output
from enfilade.distribution import Distribution

_WIDTH = 36
_EIGHTHS = " ▏▎▍▌▋▊▉"
_NEGLIGIBLE = 5e-5


def percent(chance: float) -> str:
    """A chance that never rounds to impossible or certain unless it is."""
    if 0 < chance < _NEGLIGIBLE:
        return "<0.01%"
    return ">99.99%" if 1e-12 < 1 - chance < _NEGLIGIBLE else f"{chance:.2%}"


def chart(distribution: Distribution, title: str) -> None:
    """Prints a row for each number, leaving out the far ends of a long distribution."""
    console = output.console()
    pmf = distribution.pmf
    rows = [n for n, chance in enumerate(pmf) if chance > (_NEGLIGIBLE if len(pmf) > 16 else 0)]
    table = output.table(title, "chance", "at least", "", text_columns=0)
    table.columns[-1].justify, table.columns[-1].style = "left", "cyan"
    for n in range(rows[0], rows[-1] + 1):
        full, rest = divmod(round(pmf[n] / max(pmf) * _WIDTH * 8), 8)
        bar = "#" * full if console.options.ascii_only else ("█" * full + _EIGHTHS[rest]).rstrip()
        table.add_row(str(n), percent(pmf[n]), percent(distribution.at_least(n)), bar)
    console.print(table)
