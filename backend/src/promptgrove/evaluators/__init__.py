"""Judges and function plugins as stored, versioned things that datasets share."""
