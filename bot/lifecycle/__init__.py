"""The Action's reads and writes over a pull request's life. The rules that they follow are in `gate/`."""
