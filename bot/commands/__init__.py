"""One module for each command. Each has `main(arguments)`, which returns the exit status."""
