"""A forge and a panel in memory, for testing the rules without HTTP. `tests/servers/` has the stand-ins."""
