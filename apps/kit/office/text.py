"""Money as the apps show it."""


def dollars(cents: int) -> str:
    """Such as `$1,200.00`."""
    return f"${cents // 100:,}.{cents % 100:02}"
