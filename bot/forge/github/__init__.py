"""Events, comment commands, reading a pull request, and publishing to it."""
