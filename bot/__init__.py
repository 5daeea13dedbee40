"""Multi-Mind: a panel of models debates a change, and code counts the votes."""

__version__ = "0.1.0"
