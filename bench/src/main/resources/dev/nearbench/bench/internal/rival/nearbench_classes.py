"""Finds the classes of ann-benchmarks' shape in a file, and reads their parameters."""

import importlib
import importlib.util
import inspect
import re
import sys
import types
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# ann-benchmarks' names for metrics. Any other keeps the name that nearbench gives it.
METRIC_NAMES = {"l2": "euclidean", "cosine": "angular"}

# A constructor's parameter of one of these names gets the harness's setting.
GIVEN = {"threads": "threads", "dim": "dim", "dimension": "dim", "device": "device"}

PACKAGE = "ann_benchmarks.algorithms"
EMPTY = inspect.Parameter.empty


class BaseANN:
    """Stands in for ann-benchmarks' base class, so that its wrappers can be imported."""


def load(file_or_module: str) -> types.ModuleType:
    if not file_or_module.endswith(".py"):
        return importlib.import_module(file_or_module)
    for name in ("ann_benchmarks", PACKAGE, f"{PACKAGE}.base", f"{PACKAGE}.base.module"):
        stand_in = sys.modules.setdefault(name, types.ModuleType(name))
        vars(stand_in).update(__path__=[], BaseANN=BaseANN)
    sys.path.append(str(Path(file_or_module).parent))
    spec = importlib.util.spec_from_file_location(f"{PACKAGE}.plugin.module", file_or_module)
    assert spec is not None and spec.loader is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def hyphenated(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[^A-Za-z0-9]+", "-", name).strip("-").lower()


def named_parameters(function: Callable[..., Any] | None, skipped: int) -> list[inspect.Parameter]:
    """Returns a function's parameters after the first few, without *args and **kwargs."""
    parameters = list(inspect.signature(function).parameters.values()) if function else []
    variadic = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)
    return [each for each in parameters[skipped:] if each.kind not in variadic]


def defaults(parameters: list[inspect.Parameter]) -> dict[str, Any]:
    """Each key of a default that is a dict is a parameter of its own."""
    found: dict[str, Any] = {}
    for each in parameters:
        found.update(each.default if isinstance(each.default, dict) else {each.name: each.default})
    return found


def arguments(parameters: list[inspect.Parameter], values: dict[str, Any]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for each in parameters:
        if isinstance(each.default, dict):
            found[each.name] = {key: values.get(key, old) for key, old in each.default.items()}
        elif each.name in values:
            found[each.name] = values[each.name]
        elif each.default is EMPTY:
            raise ValueError(f"{each.name} has no default; give --param {each.name}=VALUE")
    return found


@dataclass(frozen=True)
class Method:
    """A class, and the name by which the harness knows it."""

    name: str
    cls: Any

    def build_parameters(self) -> list[inspect.Parameter]:
        return named_parameters(self.cls.__init__, 2)

    def search_parameters(self) -> list[inspect.Parameter]:
        return named_parameters(getattr(self.cls, "set_query_arguments", None), 1)

    def create(self, settings: dict[str, str], values: dict[str, Any]) -> object:
        given = {name: int(settings[key]) for name, key in GIVEN.items()}
        metric = METRIC_NAMES.get(settings["metric"], settings["metric"])
        return self.cls(metric, **arguments(self.build_parameters(), values | given))

    def describe(self) -> Iterator[str]:
        yield f"name {self.name}"
        build = defaults([each for each in self.build_parameters() if each.name not in GIVEN])
        search = defaults(self.search_parameters())
        for kind, parameters in (("build", build), ("search", search)):
            for name, default in parameters.items():
                yield f"{kind}-parameter {name} {'' if default is EMPTY else default}"
        counts = [name for name, value in search.items() if value is EMPTY or type(value) is int]
        if effort := getattr(self.cls, "effort", counts[0] if counts else None):
            yield f"effort {effort}"
        for backend in getattr(self.cls, "backends", ("cpu-serial", "cpu-parallel")):
            yield f"backend {backend}"
        if library := getattr(self.cls, "library", None):
            yield f"library {library}"
        for word, attribute in (("exact", "exact"), ("no-simd", "lacks_simd")):
            if getattr(self.cls, attribute, False) is True:
                yield word
        if hasattr(self.cls, "to_device"):
            yield "resident"


def methods(file_or_module: str) -> list[Method]:
    """Returns the module's own classes that can fit and query, but for the bases of others."""
    module = load(file_or_module)
    searches = ("query", "batch_query", "run_prepared_query", "run_batch_query")
    classes = [
        each
        for each in dict.fromkeys(filter(inspect.isclass, vars(module).values()))
        if each.__module__ == module.__name__
        and hasattr(each, "fit")
        and any(hasattr(each, name) for name in searches)
    ]
    leaves = [each for each in classes if not any(each in other.__mro__[1:] for other in classes)]
    if not leaves:
        raise ValueError("it defines no class with fit, and query or batch_query")
    path = Path(file_or_module)
    stem = path.parent.name if path.stem == "module" else path.stem
    found = []
    for each in leaves:
        stated = getattr(each, "name", None)
        name = stated if isinstance(stated, str) else stem if len(leaves) == 1 else each.__name__
        found.append(Method(hyphenated(name), each))
    return found
