"""Has the real Inkscape save one badge by several routes: `python -P save_routes.py FOLDER`.

The first is drawn in its window, by LEARN-03's solution. The others come from that through Inkscape's own commands.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import deskproof

SEED = 1
MILLIMETRES = 25.4 / 96
ALL = "select-all:no-groups"
ROUTES = {
    "paths": f"{ALL};object-to-path",
    "moved-in-a-group": f"{ALL};transform-translate:-37,55;selection-group;transform-translate:37,-55",
    "turned-in-a-group": f"{ALL};selection-group;object-rotate-90-cw;selection-ungroup;selection-group;"
    "object-rotate-90-ccw",
    "flipped-in-groups": f"{ALL};object-flip-horizontal;selection-group;object-flip-horizontal;selection-group",
    "plain": "export-plain-svg",
    "picture": f"{ALL};selection-make-bitmap-copy;select-clear;select-by-element:rect;select-by-element:ellipse;delete",
}


def save(source: Path, actions: str, target: Path) -> None:
    env = {"PATH": os.environ["PATH"], "HOME": str(source.parent), "DBUS_SESSION_BUS_ADDRESS": "disabled:"}
    actions = f"--actions={actions};export-filename:{target};export-do"
    subprocess.run(["inkscape", actions, str(source)], env=env, check=True)


def main(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        deskproof.setup("LEARN-03", SEED, run := Path(scratch, "run"), options={"clock": "paused"})
        deskproof.solve(run, via="x11")
        (typed,) = run.glob("guest/documents/*.svg")
        (folder / "typed.svg").write_text(text := typed.read_text())
        (source := Path(scratch, "badge.svg")).write_text(text)
        for name, actions in ROUTES.items():
            save(source, actions, folder / f"{name}.svg")
        # Ungrouping makes Inkscape work out each object's coordinates in the new unit.
        side = f"{400 * MILLIMETRES:.8g}"
        text = re.sub(r'\b(width|height)="400"', rf'\1="{side}mm"', text).replace("0 0 400 400", f"0 0 {side} {side}")
        source.write_text(text.replace('inkscape:groupmode="layer"', f'transform="scale({MILLIMETRES:.8g})"'))
        save(source, "select-by-element:g;selection-ungroup", folder / "millimetres.svg")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
