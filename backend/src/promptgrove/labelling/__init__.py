"""Queues for people's labels, and what the labels say of judges."""
