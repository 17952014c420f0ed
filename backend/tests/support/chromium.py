import os
import shutil

# The headless shell draws no window around the page, which takes much of a whole browser's time.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


def launch(playwright):
    """The Chromium that CHROMIUM names, or else one on the PATH, or else Playwright's own."""
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    return playwright.chromium.launch(executable_path=path)
