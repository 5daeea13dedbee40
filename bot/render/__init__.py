"""Records into text: the report, the comment, the status and the terminal."""
