"""Numbers short enough for a label."""

_SUFFIXES = ("k", "M", "G", "T", "P", "E")


def figure(value: float) -> str:
    """Three digits or so, and every digit of a whole number up to 99,999."""
    if value < 100:
        return f"{value:.2f}".rstrip("0").rstrip(".") if value < 1 else f"{round(value, 1):g}"
    if value < 99_999.5:
        return f"{value:,.0f}"
    for suffix in _SUFFIXES:
        value /= 1000
        if value < 999.5:
            return f"{value:.3g}{suffix}"
    return f"{value:.0f}{_SUFFIXES[-1]}"


def percent(share: float) -> str:
    return f"{figure(share * 100)}%"
