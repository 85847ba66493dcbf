"""The baseline for steps a second: MiniWoB++'s `email-inbox`, from its own files, in Debian's headless Chromium."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from unittest.mock import patch

import gymnasium

from deskproof.guest.programs.chrome.launcher import FLAGS

_SETTINGS = {
    "MINIWOB_CHROME_BINARY": "/usr/bin/chromium",
    "MINIWOB_CHROMEDRIVER": "/usr/bin/chromedriver",
    "SE_AVOID_STATS": "true",
    "SE_OFFLINE": "true",
}
_NOT_FOR_IT = ("--ozone-platform", "--restore-last-session", "--force-renderer-accessibility")
_EPISODES = 10


@contextmanager
def email_inbox() -> Iterator[gymnasium.Env]:
    from selenium import webdriver

    class Options(webdriver.ChromeOptions):
        """MiniWoB++ takes no flags, and would turn the sandbox off for every user."""

        def __init__(self) -> None:
            super().__init__()
            for flag in (*FLAGS, "--host-resolver-rules=MAP * ~NOTFOUND"):
                if not flag.startswith(_NOT_FOR_IT):
                    self.add_argument(flag)

        def add_argument(self, argument: str) -> None:
            if argument != "no-sandbox" or os.geteuid() == 0:
                super().add_argument(argument)

    with (
        patch.dict(os.environ, _SETTINGS),
        patch.object(webdriver, "ChromeOptions", Options),
        gymnasium.make("miniwob:miniwob/email-inbox-v1", disable_env_checker=True) as env,
    ):
        yield env


def browsing_clicks(env: gymnasium.Env) -> Iterator[dict]:
    """In each of some episodes, opens the first message and closes it, twice. The caller takes each click."""
    for seed in range(_EPISODES):
        env.reset(seed=seed)
        for point in [(60.0, 90.0), (10.0, 62.0)] * 2:
            yield env.unwrapped.create_action("CLICK_COORDS", coords=point)
