"""What a stranger's config may not do: import modules, or open other models unchecked."""

import json
import sys
import threading
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Iterator

from allennlp.common import Params, Registrable
from allennlp.common.params import remove_keys_from_params

_ADVICE = "If you trust its author, load it with trust=True (on the command line, --trust)"
# With these, AllenNLP unpacks, unpickles or runs something that the config names.
_RISKY_SETTINGS = {
    "_pretrained",
    "archive_file",
    "evalb_directory_path",
    "override_weights_file",
    "trust_remote_code",
    "weights_file_path",
}
_SECTIONS_BUILT = ("model", "dataset_reader", "validation_dataset_reader")


def check_config(file: Path) -> None:
    try:
        config = json.loads(file.read_bytes())
    except ValueError:  # AllenNLP would evaluate it as jsonnet, which can read any file
        raise ValueError(f"{file.name} is not plain JSON") from None
    if not (isinstance(config, dict) and isinstance(config.get("model"), dict)):
        raise ValueError(f"{file.name} describes no model")
    params = Params(config)
    remove_keys_from_params(params["model"])  # as loading does
    for key in _keys([params.params.get(section) for section in _SECTIONS_BUILT]):
        if key in _RISKY_SETTINGS:
            raise ValueError(f"its setting {key!r} could run code from elsewhere. {_ADVICE}")


@contextmanager
def no_imports() -> Iterator[None]:
    """Let this thread build only components that are registered or already imported.

    Almost any string in a config can name a type, so only AllenNLP's own look-up sees them all.
    """
    stock, thread = vars(Registrable)["resolve_class_name"], threading.get_ident()

    def resolve(base: Any, name: str) -> Any:
        is_path = "." in name and name not in Registrable._registry[base]
        if is_path and threading.get_ident() == thread:
            module, _, member = name.rpartition(".")
            found = getattr(sys.modules.get(module), "__dict__", {}).get(member)
            if not (isinstance(found, type) and issubclass(found, base)):
                raise ValueError(f"its config would import {name!r}. {_ADVICE}")
        return stock.__func__(base, name)

    Registrable.resolve_class_name = classmethod(resolve)  # type: ignore
    try:
        yield
    finally:
        Registrable.resolve_class_name = stock  # type: ignore[method-assign]


def _keys(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        yield from value
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from _keys(item)
