"""Optimizer runs on stored prompts: the search, the final test, and what they show."""
