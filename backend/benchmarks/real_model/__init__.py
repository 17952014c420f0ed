"""Our optimizer beside the gepa library, on a real model and public data."""
