import os
import shutil


def launch(playwright):
    """The Chromium that CHROMIUM names, or else one on the PATH, or else Playwright's own."""
    on_path = (shutil.which(name) for name in ("chromium", "chromium-browser", "google-chrome"))
    path = os.environ.get("CHROMIUM") or next(filter(None, on_path), None)
    return playwright.chromium.launch(executable_path=path)
