"""Measurements of the optimizer and the service. Run them from `backend/` with `python -m`."""
