"""Colours by the job that they do. The hues are ones that colour-blind readers can tell apart."""

# name: (on a light page, on a dark one)
COLOURS = {
    "paper": ("#ffffff", "#16191d"),
    "tile": ("#e9edf2", "#262b32"),
    "rule": ("#c3cad4", "#4d5662"),
    "muted": ("#5d6877", "#a3adbb"),
    "ink": ("#1c2430", "#edf0f4"),
    "first": ("#0b69b0", "#5db4f5"),
    "second": ("#d15a00", "#ffa14f"),
    "water": ("#d9ecf8", "#17344a"),
    "frame": ("#cfd9e6", "#35404f"),
    "glow": ("#f7c52d", "#c99a10"),
    "hull": ("#b9c2ce", "#5b6675"),
    "heat": ("#f59a3c", "#b85a12"),
    "accent": ("#7b3fb5", "#c79df2"),
    "accent-wash": ("#efe5f9", "#3a2d4b"),
    "good": ("#00705a", "#5fd9b8"),
    "good-wash": ("#d3f1e7", "#143f36"),
    "bad": ("#b3204f", "#ff94b4"),
    "bad-wash": ("#fde3ea", "#4a1f2d"),
    "gold": ("#8a6500", "#f2cf5b"),
    "gold-wash": ("#fff0b8", "#4d4214"),
}

# A bead is always named as well as coloured, since no nine hues suit every eye.
_BEADS = {
    "white": "#ffffff",
    "lilac": "#c3a2e8",
    "silver": "#b4bcc4",
    "black": "#15171a",
    "yellow": "#f7e03c",
    "green": "#13804a",
    "amber": "#f39a1f",
    "red": "#cf2233",
    "pink": "#fbb5cf",
}
BEADS = tuple(_BEADS)
COLOURS |= {f"bead-{name}": (colour, colour) for name, colour in _BEADS.items()}

# Islands looks the same on any page. Its owners differ in lightness as well as hue, by enough to
# be told apart with each kind of colour blindness.
_OWNERS = ("#5ac4ff", "#de8e27", "#519c78", "#ffe669", "#f1aac8", "#b94731", "#e2ffd8", "#7d63c5")
_MAP = {
    "sea": "#27506e",
    "land": "#a9cf7f",
    "seam": "#00000026",
    "inscription": "#00000073",
    "piece-dark": "#14181e",
    "piece-light": "#ffffff",
    "thatch": "#e9d3a4",
    "stone": "#c5cad1",
    "leaf": "#0f4a25",
    "coin": "#ffd21f",
    "alarm": "#ff2d3d",
}
OWNERS = tuple(f"owner-{number}" for number in range(len(_OWNERS)))
_MAP |= dict(zip(OWNERS, _OWNERS, strict=True))
COLOURS |= {name: (colour, colour) for name, colour in _MAP.items()}
_THEMED = {name: shades for name, shades in COLOURS.items() if shades[0] != shades[1]}

SIDES = ("first", "second")
SERIES = ("first", "second", "good", "accent", "muted", "gold")


def light(name: str) -> str:
    return COLOURS[name][0] if name else "none"


def themed(name: str) -> str:
    """A CSS colour that follows the page's theme, and is still right with no style sheet."""
    return f"var(--ub-{name},{light(name)})" if name in _THEMED else light(name)


def series_colour(number: int) -> str:
    """For a line of a chart, or a seat at a game. They come round again if there are many."""
    return SERIES[number % len(SERIES)]


def tone_of(value: float) -> str:
    return "good" if value > 0 else "bad" if value < 0 else "muted"


def _variables(shade: int) -> str:
    return "".join(f"--ub-{name}:{shades[shade]};" for name, shades in _THEMED.items())


def style_sheet() -> str:
    return f'.ub{{{_variables(0)}}}[data-jp-theme-light="false"] .ub{{{_variables(1)}}}'


def image_style_sheet() -> str:
    """An SVG image cannot see the page's variables, but is told the page's colour scheme."""
    return f"@media (prefers-color-scheme:dark){{.ub-picture{{{_variables(1)}}}}}"
