"""Write docs/reference.md from the registered classes' signatures and `# Parameters` docstrings."""

import inspect
import json
import re
from collections import defaultdict
from pathlib import Path
from typing import Any, Dict, Iterator, List, Tuple, Union, get_args, get_origin

from allennlp.common import FromParams, Lazy, Registrable
from allennlp.common.from_params import infer_constructor_params

import sshm_allennlp  # noqa: F401  (it registers the components)
from sshm.io import atomic_output

PAGE = Path(__file__).parent.parent / "docs" / "reference.md"
INTRODUCTION = """\
# Reference

Every component that the package registers with AllenNLP, by base class. A config names one as
`{"type": NAME}`, with its settings beside the name. `python scripts/write_reference.py` writes this
page from the docstrings, and a test fails when the two differ.

Components also take the settings of AllenNLP's base classes, such as `max_instances` and
`regularizer`.
"""
# Arguments that AllenNLP passes in, and a config never does.
SUPPLIED = {
    "vocab",
    "model_parameters",
    "parameters",
    "serialization_dir",
    "model",
    "dataset_reader",
    "optimizer",
    "reader",
    "data_path",
}
_JSON_TYPES = {str: "string", int: "integer", float: "number", bool: "boolean", Any: "any"}


def registered() -> Dict[type, Dict[type, List[str]]]:
    """Our classes and their names, under each base class."""
    found: Dict[type, Dict[type, List[str]]] = defaultdict(lambda: defaultdict(list))
    for base, entries in Registrable._registry.items():
        for name, (cls, _) in sorted(entries.items()):
            if _is_ours(cls):
                found[base][cls].append(name)
    return dict(sorted(found.items(), key=lambda entry: entry[0].__name__))


def with_parts(cls: type) -> Iterator[type]:
    """A class, then those of ours that a config spells out inside it, such as `Stage`."""
    yield cls
    for parameter in settings(cls).values():
        for part in within(parameter.annotation):
            if _is_ours(part) and issubclass(part, FromParams):
                yield from with_parts(part)


def settings(cls: type) -> Dict[str, inspect.Parameter]:
    """What a config may give a class, including what `**kwargs` passes to a base class."""
    if cls.__init__ is object.__init__:
        return {}
    return {
        name: parameter
        for name, parameter in infer_constructor_params(cls).items()
        if name not in {"self", *SUPPLIED} and parameter.kind is not parameter.VAR_KEYWORD
    }


def within(annotation: Any) -> Iterator[Any]:
    """An annotation and everything nested in it."""
    yield annotation
    for argument in get_args(annotation):
        yield from within(argument)


def render() -> str:
    lines = [INTRODUCTION]
    for base, classes in registered().items():
        lines.append(f"## {base.__name__}\n")
        for cls, names in classes.items():
            lines += _section(cls, "### " + ", ".join(f"`{name}`" for name in names))
            for part in list(with_parts(cls))[1:]:
                lines += _section(part, f"#### {part.__name__}")
    return "\n".join(lines)


def _section(cls: type, heading: str) -> List[str]:
    ancestors = [each for each in reversed(cls.__mro__) if _is_ours(each)]
    meanings = {key: text for each in ancestors for key, text in _docstring(each)[1].items()}
    parameters = settings(cls)
    constructors = [each.__init__ for each in ancestors[::-1] if "__init__" in vars(each)]
    declared = [name for each in constructors for name in inspect.signature(each).parameters]
    ours = [name for name in dict.fromkeys(declared) if name in parameters]
    own = set(_docstring(cls)[1])  # a subclass may drop a setting that its parent describes
    if wrong := (set(ours) - set(meanings)) | (own - set(parameters) - SUPPLIED):
        raise ValueError(f"{cls.__name__}: the docstring and the signature differ in {wrong}")

    lines = [heading, "", _docstring(cls)[0], "", f"Class: `{cls.__module__}.{cls.__name__}`", ""]
    if ours:
        lines += ["| Setting | Type | Default | Meaning |", "|---|---|---|---|"]
        for name in ours:
            kind, default = _type_name(parameters[name].annotation), parameters[name].default
            shown = "required" if default is inspect.Parameter.empty else f"`{json.dumps(default)}`"
            meaning = meanings[name].replace("|", "\\|")
            lines.append(f"| `{name}` | {kind} | {shown} | {meaning} |")
        lines.append("")
    return lines


def _docstring(cls: type) -> Tuple[str, Dict[str, str]]:
    """The description, and each setting's meaning."""
    description, _, rest = inspect.cleandoc(cls.__doc__ or "").partition("# Parameters")
    entries = re.findall(r"^(\w+): (.*(?:\n +.*)*)", rest, re.MULTILINE)
    return description.strip(), {name: " ".join(text.split()) for name, text in entries}


def _type_name(annotation: Any) -> str:
    origin = get_origin(annotation)
    inner = [_type_name(each) for each in get_args(annotation) if each is not type(None)]
    if origin in (Union, Lazy):
        return " or ".join(inner)
    if origin is list:
        return f"list of {inner[0]}"
    if origin is dict:
        return f"map to {inner[1]}"
    if origin is tuple:
        return f"({', '.join(inner)})"
    return _JSON_TYPES.get(annotation) or annotation.__name__


def _is_ours(cls: Any) -> bool:
    return inspect.isclass(cls) and cls.__module__.startswith("sshm_allennlp.")


if __name__ == "__main__":
    with atomic_output(PAGE) as file:
        file.write(render())
