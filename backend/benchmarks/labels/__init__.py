"""Corrected rates, judge tuning and the labelling queue, measured."""
