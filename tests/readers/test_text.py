import gzip

import pytest

from groundcritic.readers.text import read_text
from groundcritic.types import limits
from groundcritic.types.errors import InputError, LimitError

WESTERN = "The café’s “set lunch” costs £12 – about 14 €.\r\nIt is 12 °C outside.\r\n"
RUSSIAN = (
    "Паром уходит от северной пристани каждое утро, если нет сильного ветра. Билеты продают на берегу, "
    "а велосипеды можно провозить бесплатно. Последний рейс отправляется вечером, после захода солнца."
)


def saved(tmp_path, data):
    (tmp_path / "file.txt").write_bytes(data)
    return tmp_path / "file.txt"


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_encoding_gives_the_same_text(tmp_path, encoding, packed):
    data = WESTERN.encode(encoding)
    assert read_text(saved(tmp_path, gzip.compress(data, mtime=0) if packed else data)) == WESTERN


@pytest.mark.parametrize(
    ("text", "page"),
    [
        (RUSSIAN, "cp1251"),
        ("Цена: 12 руб.", "cp1251"),
        ("Přívoz odjíždí v devět hodin.", "cp1250"),
        ("Kraków, Gdańsk, Wrocław", "cp1250"),
        ("Το πλοίο φεύγει στις 9.", "cp1253"),
        ("フェリーは9時に出発します。", "cp932"),
        ("Où est l'hôtel? Très près.", "cp1252"),
        ("It is 12 °C (54 °F), and 3 °C (37 °F) at night.", "cp1252"),
    ],
)
def test_a_code_page_is_recognised_from_one_line(tmp_path, text, page):
    assert read_text(saved(tmp_path, text.encode(page))) == text


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("Да".encode("cp1251"), "no other encoding clearly fits; save it as UTF-8"),
        (WESTERN.encode() + b"\xe9", "byte 0xe9 in line 3"),
        (b"%PDF-1.7 ...", "is a PDF"),
        (b"PK\x03\x04....", "zip archive"),
        (gzip.compress(WESTERN.encode(), mtime=0)[:-12], "cut short"),
    ],
)
def test_what_cannot_be_read_for_certain_is_refused(tmp_path, data, cause):
    with pytest.raises(InputError, match=f"file.txt: .*{cause}"):
        read_text(saved(tmp_path, data))


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    for path in (tmp_path / "gone.txt", tmp_path):
        with pytest.raises(InputError, match=f"{path.name}: cannot be read"):
            read_text(path)


def test_decompression_stops_at_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_RECORD_BYTES", 2**20)
    # The damaged end would be the error if reading went that far.
    with pytest.raises(LimitError, match="larger than 1 MiB"):
        read_text(saved(tmp_path, gzip.compress(b"a" * 2**23, mtime=0)[:-12]))
