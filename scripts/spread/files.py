"""Finding the files that jobs need, and carrying files between machines."""

import contextlib
import os
import re
import shlex
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePath

import tomllib

# From a relative path, with forward slashes, to the content and whether it is executable.
Files = dict[str, tuple[bytes, bool]]

MAX_SHIPPED_BYTES = 1 << 30
# A game, as FILE.py[::Class][:OPTIONS], or an agent, as [LABEL=]py:FILE.py:NAME.
PYTHON_FILE = re.compile(r"^(?:(?:[^:]*=)?py:)?([^:]+\.py)(?::|$)")
PYTHON_AGENT = re.compile(r"([^:]*=)?py:")


class Refusal(Exception):
    """The request is wrong. The message names the cause and the fix."""


def files_named_by(arguments: Iterable[str], extra: Iterable[str]) -> Files:
    """The files that `arguments` and the configs among them name by relative path, and `extra`."""
    paths: set[Path] = set()
    waiting = list(set(arguments))
    while waiting:
        for word in possible_paths(waiting.pop()):
            path = Path(word)
            if os.path.isfile(path) and path not in paths:
                paths.add(path)
                waiting.extend(strings_in(config_in(path)))
    # A file named by an absolute path is the workers' own.
    paths = {path for path in paths if not path.is_absolute()}
    for path in map(Path, extra):
        if path.is_absolute() or not path.exists():
            raise Refusal(f"cannot ship {path}: give a relative path to a file or a folder")
        paths.update(filter(Path.is_file, [path, *path.rglob("*")]))
    if sum(path.stat().st_size for path in paths) > MAX_SHIPPED_BYTES:
        raise Refusal("the files to ship pass the limit of 1 GiB: install them on the workers")
    return {path.as_posix(): read(path) for path in sorted(paths)}


def possible_paths(argument: str) -> Iterator[str]:
    """`argument`, the words of `exec:COMMAND`, a `model:PATH`, a Python file, and option values."""
    head, _, tail = argument.partition(":")
    words = [argument, tail, *tail.split(","), *PYTHON_FILE.findall(argument)]
    if head.rpartition("=")[2].strip() == "exec":
        with contextlib.suppress(ValueError):  # parlor explains a bad quote
            words = shlex.split(tail)
    for word in words:
        yield from filter(None, [word.strip(), word.partition("=")[2].strip()])


def config_in(path: Path) -> dict[str, object]:
    """Nothing, if the file is no config."""
    with contextlib.suppress(ValueError):
        content = path.read_bytes()
        is_utf16 = content.startswith((b"\xff\xfe", b"\xfe\xff"))
        return tomllib.loads(content.decode("utf-16" if is_utf16 else "utf-8-sig"))
    return {}


def strings_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings_in(item)


def read(path: Path) -> tuple[bytes, bool]:
    return path.read_bytes(), os.access(path, os.X_OK)


def read_folder(folder: Path) -> Files:
    paths = filter(Path.is_file, folder.rglob("[!.]*"))
    return {path.relative_to(folder).as_posix(): read(path) for path in paths}


def write(files: Files, folder: Path) -> None:
    for name, (content, is_executable) in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        if is_executable:
            path.chmod(0o755)


def depth_needed(files: Files) -> int:
    """How many folders a path such as ../../bot.py may climb."""
    return max((PurePath(name).parts.count("..") for name in files), default=0)
