"""A map as text: rows that end at a slash or a new line, and two characters for each hex."""

import re
from collections.abc import Mapping

from course.games.islands.conquest import settled
from course.games.islands.hexes import Hex, regions
from course.games.islands.maps import MOST
from course.games.islands.territory import LETTERS, Territory

SEA = "~~"
SIGNS = {
    "": ".",
    "capital": "$",
    "castle": "#",
    "peasant": "1",
    "spearman": "2",
    "knight": "3",
    "baron": "4",
    "pine": "^",
    "palm": "*",
    "grave": "+",
}
_PIECES = {sign: piece for piece, sign in SIGNS.items()}


def read(text: str) -> tuple[int, int, dict[Hex, int], dict[Hex, str]]:
    """The width, the height, each hex's owner, and the pieces."""
    if not isinstance(text, str):
        raise TypeError(f"a map is text such as 'A$ A1 B. / ~~ B. B$', not {text!r:.60}")
    rows = [row.split() for row in re.split(r"[/\r\n]", text.upper()) if row.strip()]
    if not rows or max(len(rows), *map(len, rows)) > MOST:
        raise ValueError(f"a map has from 1 to {MOST} rows, each of up to {MOST} hexes")
    owners, pieces = {}, {}
    for row, words in enumerate(rows):
        for column, word in enumerate(words):
            if word == SEA:
                continue
            if word[0] not in LETTERS or word[1:] not in _PIECES:
                raise ValueError(
                    f"a hex is {SEA}, or a letter from A to H and one of {' '.join(_PIECES)}, "
                    f"not {word!r:.20}"
                )
            owners[row, column] = LETTERS.index(word[0])
            if piece := _PIECES[word[1]]:
                pieces[row, column] = piece
    return max(map(len, rows)), len(rows), owners, pieces


def territories(owners: Mapping[Hex, int], pieces: Mapping[Hex, str]) -> list[Territory]:
    """The map divided up, with no money. A capital forms wherever one is missing."""
    found = []
    for player in sorted(set(owners.values())):
        for part in regions(place for place, owner in owners.items() if owner == player):
            capitals = sorted(place for place in part if pieces.get(place) == "capital")
            if len(capitals) > (len(part) > 1):
                raise ValueError(
                    f"the capital on {capitals[-1]} cannot be there: a territory has one, and a "
                    "lone hex none"
                )
            found.append(settled(player, part, pieces, 0))
    return found


def write(width: int, height: int, at: Mapping[Hex, Territory]) -> str:
    def word(place: Hex) -> str:
        held = at.get(place)
        return LETTERS[held.owner] + SIGNS[held.pieces.get(place, "")] if held else SEA

    return " / ".join(" ".join(word((r, c)) for c in range(width)) for r in range(height))
