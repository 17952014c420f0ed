"""What stands around the API: the built page, and the checks on requests."""
