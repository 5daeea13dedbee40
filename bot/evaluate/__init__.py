"""Measures a panel on cases whose defects are known."""
