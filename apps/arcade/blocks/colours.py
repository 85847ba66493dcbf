"""The board's colours and measures, which a solution also goes by."""

SPAN = 18, 22
CORNER = 1, 1
"""The top left one of the well."""

CABINET, WELL, GRID, EDGE, WORDS = "#232a45", "#0d1120", "#1f2640", "#59648f", "#c3cddd"
PIECES = {
    "I": "#f2685c",
    "J": "#3ec9a7",
    "L": "#b58cf5",
    "O": "#4aa8f0",
    "S": "#f5b83d",
    "T": "#9ccf4a",
    "Z": "#f07fbe",
}
FLASH = "#fff3b0"
