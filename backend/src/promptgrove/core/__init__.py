"""Pure logic: no database, HTTP, litellm or DBOS."""
