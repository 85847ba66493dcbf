"""The board's colours, which a solution also goes by. Only what is still whole has the colour of its skin."""

from deskproof.apps.arcade.fruit.rules import Kind

PLANKS, SEAM = ("#6b4a32", "#63432d", "#704e35"), "#3f2a1b"
SKINS: dict[Kind, str] = {
    "apple": "#e8392f",
    "orange": "#ff9a1f",
    "lime": "#7ccb3a",
    "plum": "#b565e0",
    "bomb": "#191c24",
}
FLESH: dict[Kind, str] = {"apple": "#fdf1cf", "orange": "#ffc965", "lime": "#d9f29b", "plum": "#fbd27a"}
LEAF, STALK = "#3cab55", "#2c1b0e"
STEEL, SPARK, FIRE = "#d5dae3", "#ffe45c", "#ff6a2b"
BLADE = "#eaf8ff"
