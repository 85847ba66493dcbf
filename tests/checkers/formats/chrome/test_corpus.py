import json
from collections import Counter

import pytest

from deskproof.checkers.formats.chrome import as_json, read_path


@pytest.mark.corpus("chrome/*.expected.json")
def test_a_profile_reads_as_chromium_itself_reported_it(corpus_file):
    found = as_json(read_path(corpus_file.with_name(corpus_file.name.removesuffix(".expected.json"))))
    for part, wanted in json.loads(corpus_file.read_text("utf-8")).items():
        keys = list(wanted[0]) if wanted and isinstance(wanted[0], dict) else None
        ours, theirs = (
            Counter(tuple(one[key] for key in keys) if keys else str(one) for one in items)
            for items in (found[part], wanted)
        )
        assert ours == theirs, part
