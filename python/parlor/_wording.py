"""Parlor's messages are written for the command line. This says them in Python's words."""

import keyword
import re
import shlex

from . import _parlor

OPERATIONS = ("advise", "exploit", "review", "scout", "solve", "sweep", "tournament", "train")

# Keywords that are not among the operations' own settings.
OTHER_KEYWORDS = ("threads", "cards", "bids", "lives", "discards")

# What Rust's games get from a trait.
TRAITS = {
    "its Game::": "its ",
}

PARTS = re.compile(
    r"""
      `parlor[ ](?P<quoted_command>[^`]*)`
    | (?<=:[ ])parlor[ ](?P<command>[a-z]+[ ]--.*)
    # Other people's words stay as they are: commands, labels, and what a bot wrote.
    | `.*` | (?<!\w)'[^'\n]*' | "[^"\n]*" | exec:[^;\n]* | its[ ]stderr[ ]ends:.*;
    | (?<![^\s(])--(?P<flag>[a-z]+(-[a-z]+)*)(?![\w/-]|\.\w)
      (
        # A value: in quotes, in capitals, with a sign or a digit, or the last word.
        (=|[ ](?="|[A-Z]+\b|[^\s,;]*[=:\d]\w|\d|(?!instead|too|again|first)[a-z-]+$))
        (?P<value>"[^"]*"|[^\s;]*[^\s;,.:])
      )?
    """,
    re.VERBOSE,
)


def for_python(message: str) -> str:
    """`message`, with keywords for flags and calls for commands."""
    for rust, python in TRAITS.items():
        message = message.replace(rust, python)
    return PARTS.sub(_reworded, message)


def _reworded(part: re.Match[str]) -> str:
    if command := part["quoted_command"] or part["command"]:
        return _call(command) or part[0]
    if part["flag"]:
        return _keyword(part["flag"], part["value"]) or part[0]
    return part[0]


def _keyword(flag: str, value: str | None) -> str | None:
    """None if no call has such a setting."""
    name = flag.replace("-", "_")
    is_switch = False if name in OTHER_KEYWORDS else _parlor.is_switch(name)
    if name == "part":
        return value or "a keyword for each part"
    if is_switch is None:
        return None
    name += "_" if keyword.iskeyword(name) else ""
    if is_switch:
        return f"{name}=True {value}" if value else f"{name}=True"
    if value and name in ("set", "vary") and "=" in value:
        key, _, value = value.partition("=")
        return f"{name}={{{key!r}: {_literal(value)}}}"
    return f"{name}={_literal(value) if value else ''}"


def _literal(value: str) -> str:
    if re.fullmatch(r'[A-Z]+|".*"|-?\d+(\.\d+)?(e-?\d+)?', value):
        return value
    return f"({value})" if re.fullmatch(r"-?[\d.]+(,-?[\d.]+)+", value) else repr(value)


def _call(command: str) -> str | None:
    """None for a command that Python has no call for. Installing the package gives those too."""
    try:
        operation, *words = shlex.split(command)
    except ValueError:
        return None
    if operation == "list":
        return "the game's describe()" if words else "parlor.games()"
    if operation not in OPERATIONS:
        return None
    if not words:
        return f"parlor.{operation}"
    # A game or an agent from Python is not known by its name alone.
    arguments = ["..."]
    for word, following in zip(words, [*words[1:], "--"], strict=True):
        if word.startswith("--"):
            value = None if following.startswith("--") else following
            arguments.append(_keyword(word[2:], value) or word)
    return f"parlor.{operation}({', '.join(arguments)})"
