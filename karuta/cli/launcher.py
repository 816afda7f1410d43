"""`karuta launcher`."""

from karuta.languages import say


def launcher() -> None:
    """Put an icon on the desktop that opens the library."""
    from karuta.web.launcher import install_launcher

    for path in install_launcher():
        say("Saved as {path}", path=path)
    say("Open it to start karuta. Closing its window stops karuta.")
