"""Durable background work. Only this package imports DBOS."""
