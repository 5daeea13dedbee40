"""The five rounds and the tally, with no network, disk or clock of their own. Models argue; code counts."""
