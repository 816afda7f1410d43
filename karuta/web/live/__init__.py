"""Judging live: its page, the session that a command or a child process runs, and the cameras of `karuta open`."""
