"""`nlp.add_pipe("sshm")`: the model as a spaCy pipeline component.

spaCy imports this for every pipeline that it makes, so importing must load and register little.
"""

from sshm.spacy_component.component import SshmComponent, make_component
from sshm.spacy_component.frames import SpanArgument, SpanFrame, register_extensions

__all__ = ["SpanArgument", "SpanFrame", "SshmComponent", "make_component", "register_extensions"]
