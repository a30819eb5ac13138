"""A program's side of the protocol that docs/plugins.md describes."""

import ast
import os
import sys
import time
import traceback
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Protocol

from numpy.typing import NDArray

Array = NDArray[Any]


@dataclass
class Request:
    """The settings that came before a command."""

    settings: dict[str, str] = field(default_factory=dict)
    parameters: dict[str, Any] = field(default_factory=dict)

    def number(self, key: str) -> int:
        return int(self.settings[key])

    def is_resident(self) -> bool:
        return self.settings["scope"] == "resident"


class Server(Protocol):
    def answer(self, command: str, request: Request) -> Iterable[str]:
        """Returns the lines of the reply."""

    def close(self) -> None:
        """Releases what it holds, at the end of the input."""


def timed(work: Callable[..., Any], *arguments: object) -> tuple[Any, float]:
    """Returns a call's result and its milliseconds."""
    start = time.perf_counter()
    result = work(*arguments)
    return result, 1e3 * (time.perf_counter() - start)


def literal(text: str) -> object:
    """Reads a parameter's value as Python would, or else leaves it as text."""
    try:
        return ast.literal_eval({"true": "True", "false": "False"}.get(text, text))
    except (ValueError, SyntaxError):
        return text


class Connection:
    """Takes over standard input and output, so that a library can disturb neither."""

    def __init__(self) -> None:
        self.requests = os.fdopen(os.dup(0), encoding="utf-8")
        self.replies = os.fdopen(os.dup(1), "w", encoding="utf-8", errors="replace")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr

    def serve(self, server: Server) -> None:
        request = Request()
        for line in self.requests:
            key, has_value, value = line.rstrip("\n").partition(" ")
            if key == "parameter":
                name, _, text = value.partition(" ")
                if text:
                    request.parameters[name] = literal(text)
            elif has_value:
                request.settings[key] = value
            else:
                for reply in reply_to(server, key, request):
                    self.replies.write(f"nearbench: {' '.join(reply.splitlines())}\n")
                self.replies.flush()
                request = Request()
        server.close()


def reply_to(server: Server, command: str, request: Request) -> list[str]:
    try:
        return [*server.answer(command, request), "done"]
    except NotImplementedError as error:
        return [f"unsupported {str(error) or 'the method does not implement this'}"]
    except Exception as error:
        traceback.print_exc()
        place = traceback.extract_tb(error.__traceback__)[-1]
        name = os.path.basename(place.filename)
        in_host = name.startswith(("nearbench_", "<"))
        where = "" if in_host else f" ({name}, line {place.lineno})"
        return [f"failed {type(error).__name__}: {error}{where}"]
