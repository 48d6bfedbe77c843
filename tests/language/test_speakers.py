import textwrap

import pytest

from slda.core.records import Document, Role
from slda.language.sentences import split_sentences

TURNS = [
    ("Ida Corwen", "We lost money in the third quarter, as the storms closed the northern line."),
    ("Tam Yorrick", "Will you close the depot?"),
    ("Ida Corwen", "The depot stays open."),
]


def said(text):
    return [(each.speaker, each.text) for each in split_sentences(Document("a", text), "en") if each.is_prose]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "label",
    [
        "{}",
        "{}   0:03",
        "{}\n0:03",
        "00:00:03\n{}",
        "00:03 {}",
        "[{}] 10:02:33",
        "{} [10:02 AM]",
        "{} -- Chief Financial Officer",
        "{}, Norvale Rail",
        "{} (Norvale)",
        "{}\nChief Financial Officer",
    ],
)
def test_a_name_on_its_own_line_speaks_the_turn_below(label, gap):
    assert (
        said(gap.join(label.format(name) + gap + textwrap.fill(words, 50) for name, words in TURNS)) == TURNS
    )


def test_a_heading_among_the_turns_is_nobodys_words():
    text = "Operator\nYour line is open.\nQuestion-and-Answer Session\nTam Yorrick\nWill you close it?"
    assert said(text) == [("Operator", "Your line is open."), ("Tam Yorrick", "Will you close it?")]
    assert split_sentences(Document("a", text), "en")[1].role is Role.HEADING


def test_timed_speakers_need_not_speak_twice():
    assert said("\n".join(f"{name}  0:03\n{words}" for name, words in TURNS[:2])) == TURNS[:2]


@pytest.mark.parametrize("name", ["cy marsh", "Okoro, Dee"])
@pytest.mark.parametrize("label", ["{}: ", "{}  0:03\n"])
def test_an_oddly_written_name_is_not_the_speaker_before(name, label):
    turns = [*TURNS, (name, "I object.")]
    assert said("\n".join(label.format(who) + words for who, words in turns)) == turns


@pytest.mark.parametrize(
    ("headings", "body"),
    [
        (["Ingredients", "Method"], "You need two eggs."),
        (["New Features", "Bug Fixes"], "We made it faster."),
        (["Tarnwick", "Oswick"], "The river rose."),
        (["Lower Tarnwick", "Port Oswick"], '"We are wet," the mayor said.'),
        (["Water Levels", "Road Closures"], "We watch water levels and road closures."),
        (["Round 1", "Round 2"], "I won."),
    ],
)
def test_a_repeated_heading_is_no_speaker(headings, body):
    assert said("\n\n".join(f"{heading}\n\n{body}" for heading in headings * 2)) == [(None, body)] * 4
