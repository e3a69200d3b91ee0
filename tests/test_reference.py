"""What is true of every registered component."""

import collections.abc
import enum
import inspect
import runpy
import types
import typing
from dataclasses import MISSING, fields, is_dataclass
from pathlib import Path
from typing import Literal, get_args, get_origin

import pytest

ROOT = Path(__file__).parent.parent
reference = types.SimpleNamespace(**runpy.run_path(str(ROOT / "scripts/write_reference.py")))
NAMES = {cls: names for group in reference.registered().values() for cls, names in group.items()}
CLASSES = [part for cls in NAMES for part in reference.with_parts(cls)]


def test_the_reference_page_is_up_to_date():
    page = (ROOT / "docs/reference.md").read_text(encoding="utf-8")
    assert page == reference.render(), "run: python scripts/write_reference.py"


def test_every_registered_name_has_our_prefix():
    # A clash with another plugin is fatal.
    assert {name[:4] for names in NAMES.values() for name in names} == {"sshm"}


def traps(annotation):
    """The parts of an annotation that FromParams passes by without building or checking."""
    return [
        part
        for part in reference.within(annotation)
        if part is inspect.Parameter.empty
        or part is Ellipsis
        or isinstance(part, (str, typing.ForwardRef, types.UnionType, enum.EnumMeta))
        or get_origin(part) in (Literal, collections.abc.Sequence, collections.abc.Collection)
        or (get_origin(part) is tuple and len(get_args(part)) == 1)
    ]


@pytest.mark.parametrize("cls", CLASSES, ids=lambda cls: cls.__name__)
def test_from_params_can_read_every_annotation(cls):
    found = {name: traps(setting.annotation) for name, setting in reference.settings(cls).items()}
    assert not {name: parts for name, parts in found.items() if parts}
    if is_dataclass(cls):
        assert all(field.default_factory is MISSING for field in fields(cls))
