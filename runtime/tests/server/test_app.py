import json
import random
import re
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import jsonschema
import pytest

import sshm
from sshm.analysis.records import answer
from sshm.cli import main
from sshm.server.batcher import Batcher, BusyError

TOY = Path(__file__).parents[3] / "fixtures/exported/pairs.sshm"
SENTENCES = [
    "小王把窗户打破了。",
    "好",
    "公司尚未支付员工工资。",
    "她说政府将在2030年之前，在北京和上海各建造一所新的医院，但是没有人相信。",
    "我还没收到货😀，请看https://example.org/a。",
]
RECORDS = [
    {"text": "".join(SENTENCES), "id": {"row": 1}},
    {"sentence": SENTENCES[0]},
    {"tokens": ["猫", "吃", "鱼"], "heads": [2, 0, 2], "predicates": [2]},
    {"text": ""},
    {"text": "\ud800\0猫", "id": "\udfff"},
]


def connect(port):
    return closing(HTTPConnection("127.0.0.1", port, timeout=60))


def call(port, body=None, path="/analyse"):
    """The status and the JSON of the answer. A dict or a list is sent as JSON."""
    data = json.dumps(body) if isinstance(body, (dict, list)) else body
    with connect(port) as connection:
        connection.request("GET" if body is None else "POST", path, data)
        response = connection.getresponse()
        return response.status, json.loads(response.read().decode("utf-8"))


def direct(analyser, record):
    return answer(record, next(analyser.stream([record])))


def test_event_types_and_a_records_date_reach_the_answer(serve, tmp_path):
    types = tmp_path / "types.yaml"
    types.write_text("eat: {verbs: [吃], fields: {who: A0, when: DATE}}", "utf-8")
    port = serve(sshm.load(events=types))
    _, result = call(port, {"sentence": "小王昨天吃了鱼。", "date": "2024-03-15"})
    fields = result["events"][0]["fields"]
    assert (fields["who"]["name"], fields["when"]["value"]) == ("小王", "2024-03-14")
    described = call(port, path="/openapi.json")[1]["paths"]["/analyse"]["post"]["responses"]
    jsonschema.validate(result, described["200"]["content"]["application/json"]["schema"])


def test_a_record_gives_its_result_and_a_list_a_list(serve, ready):
    port = serve(ready)
    for record in RECORDS:
        assert call(port, record) == (200, direct(ready, record))
    mixed = [RECORDS[1], {"id": 7}, None, RECORDS[2]]
    assert call(port, mixed) == (200, [direct(ready, record) for record in mixed])
    assert call(port, []) == (200, [])
    marked = json.dumps(RECORDS[1], ensure_ascii=False).encode("utf-8-sig")
    assert call(port, marked) == (200, direct(ready, RECORDS[1]))


@pytest.mark.parametrize("model", ["zh", TOY], ids=["ready", "toy"])
def test_32_clients_get_exactly_the_answers_of_a_direct_call(serve, model):
    analyser, rng = sshm.load(model), random.Random(0)
    texts = ["".join(rng.choices(SENTENCES, k=rng.randint(1, 2))) for _ in range(125)]
    records = [{"id": number, "text": text} for number, text in enumerate(texts)] + RECORDS
    records.insert(20, {"text": SENTENCES[3] * 10 + " " * 8000})  # this takes the other queue
    expected = [(200, direct(analyser, record)) for record in records]
    port = serve(analyser)
    with ThreadPoolExecutor(32) as clients:
        assert list(clients.map(lambda record: call(port, record), records)) == expected


@pytest.mark.parametrize(
    "body, status, cause",
    [
        (b"", 400, "not valid JSON"),
        (b'{"text": ', 400, "not valid JSON"),
        (b"[" * 100_000, 400, "not valid JSON"),
        (b'{"text": "a", "id": NaN}', 400, "NaN"),
        (b'{"text": "a", "id": 1e999}', 400, "1e999"),
        ('{"text": "老师"}'.encode("gb18030"), 400, "not UTF-8"),
        (b'"text"', 422, "a record is a JSON object"),
        (b'{"text": 5}', 422, '"text" must be a string'),
    ],
    ids=range(8),
)
def test_a_bad_body_gets_its_cause(serve, ready, body, status, cause):
    found, answered = call(serve(ready), body)
    assert found == status and cause in answered["error"]


def test_other_errors_have_the_same_form(serve, parrot, monkeypatch):
    port = serve(parrot)
    assert call(port, {"text": "fail", "id": 1}) == (500, {"id": 1, "error": "no"})
    status, answered = call(port, {"text": "crash"})
    assert status == 500 and "private" not in answered["error"]
    assert call(port) == (405, {"error": "Method Not Allowed"})

    def refuse(self, records):
        raise BusyError

    monkeypatch.setattr(Batcher, "submit", refuse)
    assert call(port, {"text": "a"})[0] == 503


@pytest.mark.parametrize(
    "header, start",
    [(("Content-Length", "101"), b""), (("Transfer-Encoding", "chunked"), b"65\r\n" + b" " * 101)],
    ids=["declared", "chunked"],
)
def test_an_oversized_body_is_refused_before_it_ends(serve, parrot, header, start):
    port = serve(parrot, max_bytes=100)
    with connect(port) as connection:
        connection.putrequest("POST", "/analyse")
        connection.putheader(*header)
        connection.endheaders(start)
        response = connection.getresponse()
        assert response.status == 413 and b"100 bytes" in response.read()
    assert call(port, b'{"text": "a"}'.ljust(100))[0] == 200


def test_a_client_that_sends_all_of_an_oversized_body_still_hears_why(serve, parrot):
    assert call(serve(parrot), b" " * 20_000_000)[0] == 413


def test_a_long_request_holds_up_neither_health_nor_a_short_one(serve, parrot):
    port = serve(parrot)
    with ThreadPoolExecutor(1) as client:
        long = client.submit(call, port, {"text": "stall" + " " * 8000})
        assert parrot.stalled.wait(60)
        assert call(port, path="/health") == (200, {"status": "ok"})
        assert call(port, {"text": "a"})[1]["words"] == ["a"]
        assert not long.done()
        parrot.release.set()
        assert long.result()[1]["words"] == ["stall"]


def test_openapi_describes_what_goes_in_and_comes_out(serve, ready):
    port = serve(ready)
    route = call(port, path="/openapi.json")[1]["paths"]["/analyse"]["post"]

    def schema(part):
        return part["content"]["application/json"]["schema"]

    for body in (RECORDS, *RECORDS):
        jsonschema.validate(body, schema(route["requestBody"]))
        jsonschema.validate(call(port, body)[1], schema(route["responses"]["200"]))
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"text": 5}, schema(route["requestBody"]))
    jsonschema.validate(call(port, {"text": 5})[1], schema(route["responses"]["422"]))
    described = schema(route["responses"]["200"])["anyOf"][0]["anyOf"][1]["properties"]
    assert set(call(port, RECORDS[1])[1]) <= set(described)


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_the_command_serves_the_ready_model_on_loopback_until_interrupted(ready, tmp_path):
    (tmp_path / "words").write_text("户打\n", "utf-8")
    command = [sys.executable, "-m", "sshm", "serve", "--port", "0"]
    command += ["--user-dictionary", str(tmp_path / "words"), "--wrapped"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            port = int(re.search(r"http://127\.0\.0\.1:(\d+)/", server.stderr.readline())[1])
            assert call(port, RECORDS[2]) == (200, direct(ready, RECORDS[2]))
            assert "户打" in call(port, RECORDS[1])[1]["words"]
            chat = {"text": "在吗\n你好"}
            assert len(call(port, chat)[1]["sentences"]) == 1
            assert len(call(port, chat | {"wrapped": False})[1]["sentences"]) == 2
            with connect(port) as busy:  # with minutes of work
                busy.request("POST", "/analyse", json.dumps({"text": "a," * 490_000}))
                assert call(port, path="/health")[0] == 200
                server.send_signal(signal.SIGINT)
                assert server.communicate(timeout=60)[1] == ""
                with pytest.raises(ConnectionError):
                    busy.getresponse()
        finally:
            server.kill()


def test_a_taken_port_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["serve", "--port", str(port)]) == 1
    assert f"cannot listen on 127.0.0.1, port {port}" in capsys.readouterr().err


@pytest.mark.parametrize(
    "option, value", [("--port", "70000"), ("--max-bytes", "0"), ("--timeout", "nan")]
)
def test_a_bad_option_is_named(capsys, option, value):
    assert main(["serve", option, value]) == 1
    assert f"{option} is {value}" in capsys.readouterr().err


def test_without_the_extra_the_command_says_what_to_install(capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    assert main(["serve"]) == 1
    assert "pip install fastapi uvicorn" in capsys.readouterr().err
