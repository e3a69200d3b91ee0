"""However a file was saved and wherever it lies, it reads like the clean one."""

import gzip
import os
import shutil
import tarfile
import threading
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from sshm.formats import read_corpus
from sshm.io import CorpusError, atomic_output, read_lines, with_encoding
from sshm.io.download import fetch


def read(path, **options):
    return list(read_corpus(path, **options))


def each_row(change):
    def save(text):
        lines = text.split("\n")
        return "\n".join(change(line) if "\t" in line else line for line in lines).encode()

    return save


def quoted(cell):
    return '"' + cell.replace('"', '""') + '"'


WAYS_TO_SAVE = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be without a mark": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "gzip": lambda text: gzip.compress(text.encode("utf-16")),
    "spaces": lambda text: text.replace("\t", " ").encode(),
    "aligned": each_row(lambda row: "".join(cell.ljust(9) + " " for cell in row.split("\t"))),
    "tabs and spaces": each_row(lambda row: " " + row.replace("\t", "   ", 1).replace("\t", " \t")),
    "padded": lambda text: text.replace("\n", "\t\t\t\n").encode(),
    "quoted": each_row(lambda row: "\t".join(map(quoted, row.split("\t")))),
    "quoted where needed": each_row(
        lambda row: "\t".join(quoted(c) if c in (",", '"') else c for c in row.split("\t"))
    ),
    "more blank lines": lambda text: ("\n \n" + text.replace("\n\n", "\n\n\u3000\n\n")).encode(),
    "no final blank line": lambda text: text.rstrip("\n").encode(),
}


@pytest.mark.parametrize("way", WAYS_TO_SAVE)
@pytest.mark.parametrize(
    "name", ["sample.conll09", "blind.conll09", "up1-chinese.conllu", "sample.conllx", "sample.tab"]
)
def test_files_as_people_save_them(samples, save, name, way):
    variant = save(WAYS_TO_SAVE[way]((samples / name).read_text("utf-8")))
    assert read(variant) == read(samples / name)


@pytest.mark.parametrize("name", ["sample.conll09", "sample.conllu", "up1-english.conllu"])
@pytest.mark.parametrize("old, new", [("\n\n", "\n"), ("\n", "\n\n")])
def test_numbered_rows_need_no_blank_lines_and_ignore_them(samples, save, name, old, new):
    variant = save((samples / name).read_text("utf-8").replace(old, new))
    assert read(variant) == read(samples / name)


def test_files_joined_with_their_byte_order_marks(samples, save):
    text = (samples / "sample.conll09").read_text("utf-8")
    assert read(save(text.encode("utf-8-sig") * 2)) == read(samples / "sample.conll09") * 2


@pytest.mark.parametrize("name", ["sample.conll09", "up1-chinese.conllu", "sample.tab"])
def test_a_legacy_encoding_is_detected_or_asked_for_when_there_are_few_words(samples, save, name):
    path = save((samples / name).read_text("utf-8").encode("gb18030"))
    if name == "sample.conll09":
        assert read(path) == read(samples / name)
    else:
        with pytest.raises(CorpusError, match="--encoding"):
            read(path)
    assert read(path, encoding="gb18030") == read(samples / name)


def test_one_odd_character_does_not_turn_big5_into_nonsense(save):
    lines = ["今天天氣很好，我們一起去公園散步。"] * 150 + ["門票是5€。"]
    path = save("\n".join(lines).encode("cp950"))
    with pytest.raises(CorpusError, match=r"--encoding .*cp950"):
        list(read_lines(path))
    assert list(read_lines(with_encoding(path, "cp950"))) == lines


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "gb18030", "big5"])
@pytest.mark.parametrize("shift", ["", "a", "ab"])
def test_a_long_file_is_judged_by_a_sample_that_may_end_within_a_character(save, encoding, shift):
    lines = [shift, *["今天天氣很好，我們一起去公園散步。a"] * 5000]
    assert list(read_lines(save("\n".join(lines).encode(encoding)))) == lines


@pytest.mark.parametrize(
    "content",
    [
        "ok\nLe café était fermé\n".encode("latin-1"),
        "ok\n今日は天気がいいです。\n".encode("shift_jis"),
        "今天天气很好\n我们去公园".encode() + b"\xff\n",
    ],
)
def test_other_encodings_are_refused_rather_than_misread(save, content):
    with pytest.raises(CorpusError, match=r":2: .*save the file as UTF-8"):
        list(read_lines(save(content)))


def test_only_line_ends_end_lines(save):
    assert list(read_lines(save("a\u2028b\x0cc\r\n\nd"))) == ["a\u2028b\x0cc", "", "d"]


def test_a_folder_is_read_in_order_without_its_notes(samples, save, tmp_path):
    for source, name in [("sample.tab", "b/2.tab"), ("sample.conllu", "1.conllu")]:
        save((samples / source).read_bytes(), name)
    for name in ("README", "LICENSE.txt", "stats.xml", ".DS_Store", "1.txt"):
        save("not a corpus", name)
    expected = read(samples / "sample.conllu") + read(samples / "sample.tab")
    assert read(tmp_path, split="train") == expected
    with pytest.raises(CorpusError, match="#test needs a folder of chtb"):
        read(f"{tmp_path}#test")


def test_a_name_may_contain_a_hash(samples, save):
    assert len(read(save((samples / "sample.tab").read_bytes(), "run#test"))) == 2


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe(samples, tmp_path):
    pipe, sample = tmp_path / "pipe", samples / "sample.conll09"
    os.mkfifo(pipe)
    threading.Thread(target=pipe.write_bytes, args=[sample.read_bytes()], daemon=True).start()
    assert read(pipe) == read(sample)


@pytest.fixture
def site(samples, tmp_path, monkeypatch):
    """The URL of a copy of the samples, on a server that is busy at first and knows no HEAD."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    refusals = [503]

    class Handler(SimpleHTTPRequestHandler):
        def do_HEAD(self):
            self.send_error(405)

        def do_GET(self):
            self.send_error(refusals.pop()) if refusals else super().do_GET()

        def copyfile(self, source, target):
            target.write(source.read(100 if self.path.endswith("?cut") else -1))

    handler = partial(Handler, directory=shutil.copytree(samples, tmp_path / "site"))
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_a_url(site, samples):
    assert read(f"{site}/sample.conll09") == read(samples / "sample.conll09")
    assert read(f"{site}/up2-roles.conllup#{site}/sample.conllu")[0].frames
    with pytest.raises(CorpusError, match="missing: cannot download"):
        read(f"{site}/missing")


def test_a_download_is_kept_until_the_file_changes(site, samples, tmp_path):
    for name in ("sample.tab", "sample.tab", "sample.conllu"):
        shutil.copy2(samples / name, tmp_path / "site/latest")
        assert read(f"{site}/latest") == read(samples / name)
    assert len(list(tmp_path.glob("cache/sshm/*"))) == 2


@pytest.mark.parametrize("kind, name", [("zip", "all.zip"), ("gztar", "all.tar.gz")])
def test_a_downloaded_archive_is_a_folder(site, samples, tmp_path, kind, name):
    shutil.make_archive(str(tmp_path / "site/all"), kind, samples.parent / "ctb")
    assert read(f"{site}/{name}#dev") == read(samples.parent / "ctb", split="dev")
    assert read(f"{site}/{name}!chtb_0081.nw") == read(samples.parent / "ctb/chtb_0081.nw")


def test_a_download_that_is_cut_short_is_not_kept(site, tmp_path):
    with pytest.raises(CorpusError, match="cannot download"):
        fetch(f"{site}/sample.conllu?cut")
    assert not list(tmp_path.glob("cache/sshm/*"))


@pytest.mark.parametrize("part", ["[Content_Types].xml", "mimetype"])
def test_a_workbook_is_not_unpacked_whatever_its_url(site, tmp_path, part):
    with zipfile.ZipFile(book := tmp_path / "site/export", "w") as package:
        package.writestr(part, "")
    assert fetch(f"{site}/export?id=7").read_bytes() == book.read_bytes()


@pytest.mark.parametrize("target", ["a.txt", "../a.txt", "b.txt"])
def test_a_link_in_an_archive_reaches_only_its_files(site, tmp_path, monkeypatch, target):
    monkeypatch.delattr(tarfile.TarFile, "extractall")  # which is safe only in later Pythons
    (tmp_path / "a.txt").write_text("text")
    link = tarfile.TarInfo("b.txt")
    link.type, link.linkname = tarfile.SYMTYPE, target
    with tarfile.open(tmp_path / "site/all.tgz", "w:gz") as archive:
        archive.addfile(link)
        archive.add(tmp_path / "a.txt", "a.txt")
    if target == "a.txt":
        assert fetch(f"{site}/all.tgz!b.txt").read_text() == "text"
    else:
        with pytest.raises(CorpusError, match="is a link"):
            fetch(f"{site}/all.tgz")


def test_a_named_encoding_reaches_every_file_of_a_folder(samples, save, tmp_path):
    save((samples / "up1-english.conllu").read_text("utf-8").encode("cp500"), "corpus/a.conllu")
    assert read(tmp_path / "corpus", encoding="cp500") == read(samples / "up1-english.conllu")


def test_output_appears_whole_or_not_at_all(save, tmp_path):
    path = save("old")
    with pytest.raises(KeyboardInterrupt), atomic_output(path) as file:
        file.write("half")
        raise KeyboardInterrupt
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")
    with atomic_output(path) as file:
        file.write("新\n")
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], "新\n".encode())


def test_output_to_gzip_in_a_new_folder(tmp_path):
    with atomic_output(tmp_path / "new" / "out.gz") as file:
        file.write("新")
    assert gzip.decompress((tmp_path / "new" / "out.gz").read_bytes()) == "新".encode()
