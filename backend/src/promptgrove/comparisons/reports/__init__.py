"""An ended comparison as files: HTML, Markdown, JSON and CSV."""
