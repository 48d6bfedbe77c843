import pytest

from slda.core.errors import InputError
from slda.core.records import Document
from slda.language.languages import check_language, count_words, detect_language


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Flood hits Tarnwick"),
        ("en", "Rio de Janeiro floods"),
        ("en", "Los Angeles and Las Vegas"),
        ("en", "THE RIVER ROSE AND THE BRIDGE WAS CLOSED"),
        ("en", "um so uh yeah er we die um in er a ditch"),
        ("en", "12345 !!!"),
        ("en", "The sign said 地铁 in large letters."),
        ("de", "Die neue Brücke in Lindenau wird am 14. Oktober eröffnet."),
        ("fr", "Le pont est fermé depuis la crue de lundi."),
        ("es", "El puente está cerrado desde el lunes por la crecida del río."),
        ("pt", "A ponte está fechada desde segunda-feira por causa da cheia do rio."),
        ("it", "Il ponte è chiuso da lunedì per la piena del fiume."),
        ("nl", "De brug is sinds maandag dicht door het hoge water van de rivier."),
        ("sv", "Bron är stängd sedan i måndags och det är inte klart när den öppnar."),
        ("pl", "Most jest zamknięty od poniedziałku i nie wiadomo, kiedy się otworzy."),
        ("ru", "Река вышла из берегов, и мост закрыт с понедельника."),
        ("uk", "Річка вийшла з берегів, і міст закритий від понеділка."),
        ("el", "Η γέφυρα είναι κλειστή."),
        ("ar", "أغلق الجسر في يوم الاثنين"),
        ("hi", "नदी में बाढ़ है"),
        ("zh", "DeepMind的AlphaGo能够打败围棋冠军。"),
        ("ja", "川が月曜日に氾濫しました。"),
        ("ko", "다리가 월요일부터 폐쇄되었다."),
        ("th", "สะพานปิดตั้งแต่วันจันทร์"),
    ],
)
def test_the_language_of_a_short_text_is_detected(language, text):
    assert detect_language([Document("a", text)]) == language


def test_no_documents_are_english():
    assert detect_language([]) == "en"


def test_language_tags_are_normalised():
    assert [check_language(tag) for tag in ("EN", " pt-BR", "zh_Hans")] == ["en", "pt", "zh"]


@pytest.mark.parametrize("tag", ["", "english", "xx", "e n"])
def test_nonsense_is_not_a_language(tag):
    with pytest.raises(InputError, match="not a language code"):
        check_language(tag)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", 0),
        ("a well-known  café — yes", 5),
        ("地铁票价不变。", 3),
        ("地铁B线 23.5公里", 5),
        ("สะพานปิดแล้ว", 3),
    ],
)
def test_words_are_counted_in_any_script(text, words):
    assert count_words(text) == words
