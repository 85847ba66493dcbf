import json
import os
from collections import Counter
from pathlib import Path

import pytest

from deskproof.checkers.formats.chrome import as_json, read_path

CORPUS = os.environ.get("DESKPROOF_CORPUS")
EXPECTED = sorted(Path(CORPUS, "chrome").glob("*.expected.json")) if CORPUS else []

if EXPECTED:  # An empty list of cases would be reported as a skip.

    @pytest.mark.parametrize("path", EXPECTED, ids=lambda path: path.name.partition(".")[0])
    def test_a_profile_reads_as_chromium_itself_reported_it(path):
        found = as_json(read_path(path.with_name(path.name.removesuffix(".expected.json"))))
        for part, wanted in json.loads(path.read_text("utf-8")).items():
            keys = list(wanted[0]) if wanted and isinstance(wanted[0], dict) else None
            ours, theirs = (
                Counter(tuple(one[key] for key in keys) if keys else str(one) for one in items)
                for items in (found[part], wanted)
            )
            assert ours == theirs, part
