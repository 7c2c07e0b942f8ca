"""The `woundtrack` command. Qt is loaded only if the window is wanted."""

import sys

COMMANDS = ("table", "show", "import", "pdf")


def main() -> int:
    arguments = sys.argv[1:]
    if arguments and (arguments[0] in COMMANDS or arguments[0].startswith("-")):
        from engine import cli

        return cli.main(arguments)
    from gui.launch import run

    return run(arguments)
