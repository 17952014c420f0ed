"""Whole-process times of `promptgrove eval` against the simulated provider."""
