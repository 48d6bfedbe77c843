import datetime

import pytest

from slda.core.errors import InputError
from slda.language.sentences import split_sentences
from slda.reading.file import File
from slda.reading.readers.speech import chat
from slda.reading.text import to_document

TURNS = [
    ("Ilsa Varrow", "The street closes at 9:30"),
    ("tobin", "I can borrow six tables from the school"),
    ("tobin", "Someone with a van will have to fetch them."),
    ("+44 7700 900123", "One thing: who pays?"),
]
ANDROID = "13/06/2031, 09:02 - {}: {}"


def export(layout, *more):
    messages = [TURNS[0], ("tobin", f"{TURNS[1][1]}\n{TURNS[2][1]}"), *more, TURNS[3]]
    return "\n".join(layout.format(*message) for message in messages)


def contents(source):
    return chat.read(File("chat.txt", source.encode()))


def said(source):
    (content,) = contents(source)
    sentences = split_sentences(to_document("chat.txt", content), "en")
    return [(each.speaker, each.text) for each in sentences if each.is_prose]


@pytest.mark.parametrize(
    "layout",
    [
        ANDROID,
        "6/13/31, 9:02\u202fAM - {}: {}",
        "13.06.31, 9:02 vorm. - {}: {}",
        "13/6/31, 9:02 p.\xa0m. - {}: {}",
        "13-06-2031 09:02 - {}: {}",
        "13.6.2031 klo 9.02 - {}: {}",
        "2031/6/13 上午9:02 - {}: {}",
        "١٣\u200f/٦\u200f/٢٠٣١، ٩:٠٢ ص - {}: {}",
        "[13/06/2031, 09:02:11] {}: {}",
        "[6/13/31, 9:02:11\u202fAM] ~\u202f\u202a{}\u202c: {}",
        "[09:02, 13/06/2031] {}: {}",
        "[2031-06-13 09:02] {}: {}",
        "[2031-06-13 09:02:11] <{}> {}",
        "{}, [13.06.2031 09:02]\n{}\n",
        "[13/06/2031 09:02] {}\n{}\n",
        "2031. 6. 13. 오전 9:02, {} : {}",
        "2031-06-13 09:02:11 {}: {}",
    ],
)
def test_each_message_belongs_to_its_sender(layout):
    assert said(export(layout)) == TURNS
    assert contents(export(layout))[0].date == datetime.date(2031, 6, 13)


def test_a_chat_is_known_by_its_contents(read, prose):
    assert prose(read("standard input", export(ANDROID))) == [text for _, text in TURNS]


@pytest.mark.parametrize(
    "placeholder",
    [
        "<Media omitted>",
        "<Medien ausgeschlossen>",
        "This message was deleted",
        "Se eliminó este mensaje.",
        "\u200ekuva jätetty pois",
        "image omitted",
        "\u200e<attached: 0012-Plan.pdf>",
        "IMG-20310613-WA0001.jpg (file attached)",
        "location: https://maps.example.org/?q=1,2",
        "",
    ],
)
def test_placeholders_are_not_what_anyone_said(placeholder):
    assert said(export(ANDROID, ("Renna", placeholder))) == TURNS


@pytest.mark.parametrize(
    "message",
    ["<Media omitted>\nOur hall", "Our hall <This message was edited>", "Our hall \u200eimage omitted"],
)
def test_a_caption_or_an_edited_message_keeps_its_words(message):
    assert said(export(ANDROID, ("Renna", message)))[3:-1] == [("Renna", "Our hall")]


@pytest.mark.parametrize(
    "notice", ["Ilsa added Tobin", 'Ilsa changed the subject to "Party: June"', "Ilsa left\nfor good"]
)
def test_notices_are_left_out(notice):
    line = f"13/06/2031, 09:01 - {notice}"
    assert said(f"{line}\n{export(ANDROID)}\n{line}") == TURNS


@pytest.mark.parametrize(
    ("dates", "expected"),
    [
        (["04/03/2031", "05/03/2031"], None),
        (["28/02/2031", "05/03/2031"], datetime.date(2031, 3, 5)),
        (["2/28/31", "3/5/31"], datetime.date(2031, 3, 5)),
        (["04.03.31", "05.03.31"], datetime.date(2031, 3, 5)),
        (["28/2/2574", "5/3/2574"], None),
    ],
)
def test_a_chat_has_the_date_of_its_last_message_if_that_is_unambiguous(dates, expected):
    assert contents("\n".join(f"{date}, 09:02 - Ilsa: Can you come?" for date in dates))[0].date == expected


@pytest.mark.parametrize(
    "entries",
    [
        ["INFO: Started.", "ERROR: The disk is full.", "INFO: Stopped."],
        ["sshd: session opened", "nginx: reloaded", "sshd: session closed"],
        ["I dug the beds.", "One thing I learned: water early.", "I sowed beans."],
        ["Weather: I got wet.", "Lunch: soup", "Note: call my bank"],
    ],
)
@pytest.mark.parametrize("stamp", ["13/06/2031, 09:02 - ", "[2031-06-13 09:02:11] ", "2031-06-13 09:02 "])
def test_a_log_or_a_diary_is_plain_text(stamp, entries):
    assert contents("\n".join(stamp + entry for entry in entries)) == []


def test_too_many_messages_are_refused(monkeypatch):
    monkeypatch.setattr(chat, "MAX_SENTENCES", 2)
    with pytest.raises(InputError, match=r"^chat\.txt has more than the limit of 2 messages"):
        contents(export(ANDROID))


@pytest.mark.parametrize(
    "layout",
    [
        "09:02:11 From {} to Everyone:\n\t{}",
        "09:02:11\t From  {} : {}",
        "09:02:11 From  {}  to  Renna(Direct Message) : {}",
        "2031-06-13 09:02:11 Von {} an Alle:\n\t{}",
    ],
)
def test_zooms_saved_chat_has_senders(layout, read):
    source = export(layout, ("Renna", 'Reacted to "I can borrow six..." with 👍'))
    sentences = split_sentences(read("chat.txt", source), "en")
    assert [(each.speaker, each.text) for each in sentences] == TURNS
