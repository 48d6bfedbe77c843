import pytest

from slda.core.errors import InputError
from slda.reading.decoding import decode

CAFE = "The café beside the harbour raised the price of its crème brûlée to €6. The owner’s sister paid £900."
GERMAN = "Die Brücke über den Fluss wird im März für größere Fahrzeuge gesperrt."
RUSSIAN = "Река вышла из берегов в понедельник после трёх дней дождя."
CHINESE = "青岚市的地铁线将于明年五月正式通车。"
JAPANESE = "川が月曜日に氾濫しました。住民は学校に避難しました。"
LEGACY = [
    (CAFE, "cp1252"),
    (GERMAN, "cp1252"),
    (GERMAN, "cp850"),
    ("Rzeka wylała w poniedziałek, a mieszkańcy schronili się w szkole.", "cp1250"),
    (RUSSIAN, "cp1251"),
    (RUSSIAN, "koi8-r"),
    (CHINESE, "gbk"),
    (JAPANESE, "shift_jis"),
]
UNICODE = [(CAFE, each) for each in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")]
ENGLISH = "The river rose in the night, and the council closed the bridge.\n"


@pytest.mark.parametrize(("text", "encoding"), [*UNICODE, *LEGACY, (JAPANESE, "iso2022_jp")])
def test_one_sentence_in_a_usual_encoding_is_read(text, encoding):
    assert decode("a.txt", text.encode(encoding)) == text


@pytest.mark.parametrize("word", ["£900", "owner’s", "½", "naïve", "25°C", "€12", "•"])
def test_one_sign_in_english_is_windows_1252(word):
    text = f"{ENGLISH}It said {word} on the gate.\n"
    assert decode("a.txt", text.encode("cp1252")) == text


@pytest.mark.parametrize(("text", "encoding"), LEGACY)
def test_the_first_accent_may_come_late(text, encoding):
    text = ENGLISH * 4_000 + text * 3
    assert decode("a.txt", text.encode(encoding)) == text


@pytest.mark.parametrize(
    "data",
    [
        *(text.encode() + b" \x96 " + text.encode() for text in (CAFE, GERMAN, RUSSIAN, CHINESE)),
        *(text.encode() + b"\n" + text.encode(encoding) * 5 for text, encoding in LEGACY),
        CHINESE.encode()[:-1],
        f"{ENGLISH}The café".encode()[:-1],
        CAFE.encode("utf-16")[:-1],
        CAFE.encode("utf-16") + ENGLISH.encode(),
        CAFE.encode() + CAFE.encode("utf-16-le"),
        (ENGLISH * 4_000 + GERMAN).encode() + b"\xff",
    ],
    ids=lambda data: str(len(data)),
)
def test_a_stray_byte_a_cut_character_or_a_second_encoding_is_refused(data):
    with pytest.raises(InputError, match=r"^a\.txt has .* encoding: save it again as UTF-8"):
        decode("a.txt", data)


def test_colours_and_padding_are_dropped():
    assert decode("a.log", b"\x1b[32m" + CAFE.encode() * 3 + b"\x1b[0m\0") == CAFE * 3


def test_a_picture_is_called_binary():
    with pytest.raises(InputError, match="is a binary file"):
        decode("a.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
