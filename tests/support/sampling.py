"""CI takes a sample of the dearest tests that go over every task. `make test-whole` takes them all."""

import os


def sample(cases, one_in):
    return list(cases)[:: 1 if os.environ.get("DESKPROOF_WHOLE") else one_in]
