"""The OpenAPI description of requests and answers.

The analyser checks records itself, with the same messages everywhere, so these only describe.
"""

from sshm.document import VALUE_TYPES, Json

SUMMARY = "Who did what to whom. Words are numbered from 1, and the root is 0."

_STRING, _INTEGER, _NUMBER, _BOOLEAN = (
    {"type": name} for name in ("string", "integer", "number", "boolean")
)


def _list(items: Json, description: str = "") -> Json:
    return {"type": "array", "items": items} | ({"description": description} if description else {})


def _pair(description: str) -> Json:
    return _list(_INTEGER, description) | {"minItems": 2, "maxItems": 2}


def _object(title: str, required: list[str], **properties: Json) -> Json:
    return {"title": title, "type": "object", "required": required, "properties": properties}


def _one_or_many(schema: Json) -> Json:
    return {"anyOf": [schema, _list(schema)]}


def _body(description: str, schema: Json, **more: Json) -> Json:
    return {"description": description, "content": {"application/json": {"schema": schema, **more}}}


_ID = {"description": "Anything. A record's id comes back in its result."}
_WRAPPED = _BOOLEAN | {"description": "Whether sentences run across line breaks; else detected"}
_DATE = {"description": 'When the text was written, such as "2024-03-15", for relative dates'}
_SPAN = _pair("The first and last word")

_RECORD = {
    "oneOf": [
        _object("Text", ["text"], id=_ID, text=_STRING, date=_DATE, wrapped=_WRAPPED),
        _object("Sentence", ["sentence"], id=_ID, sentence=_STRING, date=_DATE),
        _object(
            "Tokens",
            ["tokens"],
            id=_ID,
            tokens=_list(_STRING),
            date=_DATE,
            lemmas=_list(_STRING),
            heads=_list(_INTEGER, "Your own tree"),
            predicates=_list(_INTEGER, "Your own predicates"),
        ),
    ]
}
_ARGUMENT = _object(
    "Argument",
    ["role", "head", "span", "text", "prob"],
    role=_STRING,
    head=_INTEGER,
    span=_SPAN,
    text=_STRING,
    prob=_NUMBER,
    name=_STRING | {"description": "The person, body or place that it is or stands for"},
)
_FRAME = _object(
    "Frame",
    ["predicate", "prob"],
    predicate=_INTEGER,
    sense=_STRING,
    prob=_NUMBER,
    negated=_BOOLEAN,
    status=_STRING | {"description": "Whether the event happened, if the model says"},
    status_prob=_NUMBER,
    arguments=_list(_ARGUMENT),
    implied={"type": "object", "additionalProperties": _STRING},
)
_ENTITY = _object("Entity", ["type", "span", "text"], type=_STRING, span=_SPAN, text=_STRING)
_SCALAR = {"anyOf": [_NUMBER, _STRING]}
_FILLER = _object("Filler", [], text=_STRING, span=_SPAN, name=_STRING, value=_SCALAR, unit=_STRING)
_VALUE = _object(
    "Value",
    ["type", "span", "text"],
    type=_STRING | {"enum": list(VALUE_TYPES)},
    span=_SPAN,
    text=_STRING,
    value=_SCALAR | {"description": "Absent where the text does not settle it"},
    unit=_STRING,
    approximate=_BOOLEAN,
)
_EVENT = _object(
    "Event",
    ["type", "span", "text", "fields", "predicates"],
    type=_STRING,
    span=_SPAN,
    text=_STRING,
    fields={"type": "object", "additionalProperties": _FILLER},
    status=_STRING,
    negated=_BOOLEAN,
    prob=_NUMBER,
    predicates=_list(_INTEGER, "Of the frames that it was read from"),
)
_ANALYSIS = _object(
    "Analysis",
    ["words"],
    id=_ID,
    words=_list(_STRING),
    offsets=_list(_pair("Code points in the text that was given, end exclusive")),
    lemmas=_list(_STRING),
    pos=_list(_STRING),
    upos=_list(_STRING),
    heads=_list(_INTEGER),
    deprels=_list(_STRING),
    probs={"type": "object", "additionalProperties": _list(_NUMBER)},
    entities=_list(_ENTITY),
    frames=_list(_FRAME),
    values=_list(_VALUE),
    events=_list(_EVENT, "If the server was started with --events"),
    split=_BOOLEAN | {"description": "This is one piece of a sentence that was too long"},
)
_DOCUMENT = _object("Document", ["sentences"], id=_ID, sentences=_list(_ANALYSIS))
_ERROR = _object("Error", ["error"], id=_ID, error=_STRING)

_EXAMPLE = {"text": "小王把窗户打破了。"}
_RESULT = {"anyOf": [_DOCUMENT, _ANALYSIS, _ERROR]}

ANALYSE = {
    "operationId": "analyse",
    "requestBody": _body("A record, or a list of them", _one_or_many(_RECORD), example=_EXAMPLE)
    | {"required": True},
    "responses": {
        "200": _body("A layer that the model lacks is left out", _one_or_many(_RESULT)),
        "400": _body("The body is not JSON in UTF-8", _ERROR),
        "403": _body("On loopback, the Host or Origin is another site's", _ERROR),
        "408": _body("The body took too long to arrive", _ERROR),
        "413": _body("The body is too large", _ERROR),
        "422": _body("A single record is invalid", _ERROR),
        "500": _body("The model failed", _ERROR),
        "503": _body("Too many requests are waiting", _ERROR),
    },
}
HEALTH = {
    "operationId": "health",
    "responses": {"200": _body("Ready", _object("Health", ["status"], status=_STRING))},
}
