import pytest

from slda.core.records import Document, Role, Span
from slda.language.sentences import split_sentences

FLOOD = "The Orlen River flooded the lower streets of Tarnwick on Monday after three days of rain."


def split(*blocks):
    outline, offset = [], 0
    for role, text in blocks:
        outline.append(Span(offset, offset + len(text), role))
        offset += len(text) + 2
    document = Document("a", "\n\n".join(text for _, text in blocks), outline=tuple(outline))
    return [(each.role, each.text, each.is_prose) for each in split_sentences(document, "en")]


def test_no_sentence_crosses_from_one_block_into_the_next():
    halves = ["Rescue crews moved about 400 residents", "from the flooded streets to a school."]
    assert [text for _, text, _ in split(*((Role.PARAGRAPH, half) for half in halves))] == halves


@pytest.mark.parametrize("role", [Role.ITEM, Role.TURN])
@pytest.mark.parametrize(
    "text", ["Sales doubled", "new berth by May", "Revenue Up 12%", "NASA — Two probes", "Video: up a third"]
)
def test_an_item_or_a_turn_needs_no_stop(role, text):
    assert split((Role.PARAGRAPH, FLOOD), (role, text), (Role.PARAGRAPH, FLOOD))[1] == (role, text, True)


@pytest.mark.parametrize("role", [Role.HEADING, Role.ROW, Role.COLUMNS])
def test_a_heading_or_a_row_is_one_piece_and_never_prose(role):
    assert split((role, "It rose. Why?\nNobody knows.")) == [(role, "It rose. Why? Nobody knows.", False)]


def test_labels_in_paragraphs_still_name_speakers_but_not_in_turns():
    lines = ["Ana: We agree.", "Tom: We do not.", "Ana: Why?"]
    assert split(*((Role.PARAGRAPH, line) for line in lines))[0] == (Role.TURN, "We agree.", True)
    assert split(*((Role.TURN, line) for line in lines))[0] == (Role.TURN, "Ana: We agree.", True)


@pytest.mark.parametrize("text", ["too slow", "Dr. Hale was kind", "Too slow. Never again", "GREAT VALUE"])
def test_a_lone_cell_or_message_is_prose(text):
    assert all(is_prose for _, _, is_prose in split((Role.PARAGRAPH, text)))


def test_plain_text_has_the_roles_that_its_layout_shows():
    blocks = [
        (Role.HEADING, "Flood Damage"),
        (Role.PARAGRAPH, FLOOD),
        (Role.HEADING, "## Costs"),
        (Role.ITEM, "- Vans must use the east ramp until June."),
        (Role.ROW, "| Mill Street | 40 homes |"),
        (Role.CAPTION, "Figure 2: The river's level by day."),
        (Role.CODE, "```\nprint(level)\n```"),
        (Role.FURNITURE, "All rights reserved."),
    ]
    sentences = split_sentences(Document("a", "\n\n".join(text for _, text in blocks)), "en")
    assert [each.role for each in sentences] == [role for role, _ in blocks]
