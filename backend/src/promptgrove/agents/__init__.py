"""Users' own agents: the three ways to reach one, its code's fingerprint, and its files."""
