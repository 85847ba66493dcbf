import subprocess
import sys

LISTING = """
import gc
from PySide6.QtWidgets import QApplication, QComboBox, QWidget
from deskproof.apps.kit.application import top_widgets

application = QApplication(["test", "-platform", "offscreen"])
for _ in range(50):
    gc.disable()
    for _ in range(20):
        discarded = QWidget()
        discarded.itself = discarded
        QComboBox(discarded).view()
    del discarded
    gc.set_threshold(gc.get_count()[0] + 6, 1, 1)
    gc.enable()
    top_widgets()
assert gc.isenabled()
"""


def test_listing_the_windows_survives_a_collection_of_discarded_ones():
    assert subprocess.run([sys.executable, "-P", "-c", LISTING], check=False).returncode == 0
