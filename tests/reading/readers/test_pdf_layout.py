"""The order and the roles of a PDF file's text, by where it stands."""

import textwrap

import pytest

from tests.reading.readers.pdf_files import column, pdf_bytes, text

MARSH = (
    "The salt marsh at Kelder Point has lost a fifth of its area since the sea wall was raised. "
    "Surveyors measured the edge of the marsh every spring for twelve years with the same fixed markers. "
    "The marsh retreated fastest where boat traffic passes close to the shore at high tide. "
    "Brushwood fences placed in front of the marsh trapped enough mud to halt the retreat within 3 seasons. "
    "Plants returned to the fenced plots without any sowing, and wading birds followed a year later. "
    "The fences cost far less than stone and can be repaired by volunteers in a single weekend."
)
OPENING = MARSH[: MARSH.index(" Surveyors")]


@pytest.fixture
def outline(read):
    def blocks(*pages):
        document = read("a.pdf", pdf_bytes(pages))
        return [
            (f"{span.role}{span.level or ''}", document.text[span.start : span.end])
            for span in document.outline
        ]

    return blocks


def columns(count, top=700, stagger=0):
    """MARSH in columns, with gutters of two characters."""
    width = 84 // count
    lines = textwrap.wrap(MARSH, width)
    depth = -(-len(lines) // count)
    places = (divmod(number, depth) for number in range(len(lines)))
    return [
        (40 + 6 * (width + 2) * across, top - 12 * down - stagger * across, 10, line, "1 0 0 1", "C")
        for (across, down), line in zip(places, lines, strict=True)
    ]


def grid(rows, edges=(72, 200, 300), top=650):
    return [
        line
        for number, row in enumerate(rows)
        for x, cell in zip(edges, row, strict=False)
        for line in column(cell, x, top - (14 + 20 * any("\n" in each for each in rows[1])) * number)
    ]


@pytest.mark.parametrize("count", [2, 3, 4])
@pytest.mark.parametrize("stagger", [0, 4])
@pytest.mark.parametrize("order", [lambda line: 0, lambda line: -line[1], lambda line: -line[0]])
def test_columns_are_read_downwards_however_they_are_drawn(outline, count, stagger, order):
    page = [
        (150, 740, 18, "Holding the marsh at Kelder Point"),
        *sorted(columns(count, stagger=stagger), key=order),
        (40, 560, 10, OPENING, "1 0 0 1", "C"),
    ]
    assert [words for _, words in outline(page)] == ["Holding the marsh at Kelder Point", MARSH, OPENING]


@pytest.mark.parametrize("order", [lambda line: 0, lambda line: -line[1]])
def test_a_heading_parts_two_stories_in_columns(outline, order):
    page = sorted([*columns(2), (40, 560, 16, "Again"), *columns(2, top=535)], key=order)
    assert outline(page) == [("paragraph", MARSH), ("heading1", "Again"), ("paragraph", MARSH)]


def test_a_sentence_crosses_columns_past_a_footnote_a_caption_and_stamps(read, outline):
    page = [
        (72, 740, 18, "Flood report"),
        *column("The Orlen River flooded the lower streets\nof Tarnwick on Monday after three days"),
        *column("of rain. Rescue crews moved about 400", top=672),
        (72, 60, 8, "1 The gauge failed at noon."),
        (30, 300, 11, "Draft of 3 March", "0 1 -1 0"),
        (330, 700, 11, "Figure 1: The school."),
        *column("Tarnwick residents from the flooded streets\nto a school on higher ground.", 330, 670),
        ".8 g",
        (80, 665, 48, "DRAFT"),
    ]
    assert outline(page) == [
        ("heading1", "Flood report"),
        (
            "paragraph",
            "The Orlen River flooded the lower streets of Tarnwick on Monday after three days of rain. "
            "Rescue crews moved about 400 Tarnwick residents from the flooded streets to a school on higher "
            "ground.",
        ),
        ("note", "1 The gauge failed at noon."),
        ("caption", "Figure 1: The school."),
    ]
    assert read("a.pdf", pdf_bytes([page])).title == "Flood report"


@pytest.mark.parametrize(("x", "step", "leading"), [(40, 1, 14), (40, 1, 28), (560, 1, 14), (40, 5, 14)])
def test_line_numbers_are_left_out(outline, x, step, leading):
    lines = column(textwrap.fill(MARSH, 50), leading=leading)
    numbers = [(x, y, 9, str(number)) for number, (_, y, *_) in enumerate(lines, 96) if number % step == 0]
    assert outline(sorted(numbers + lines, key=lambda line: -line[1])) == [("paragraph", MARSH)]


def test_sentences_that_differ_in_a_figure_are_not_running_lines(outline):
    lines = [f"The river stood at {metres} metres." for metres in (3, 4, 5)]
    pages = [column(f"{line}\n\nOn day {day} it rained.") for day, line in zip("abc", lines, strict=True)]
    assert [words for _, words in outline(*pages)][::2] == lines


def test_a_header_that_changes_is_known_by_its_page_number(outline):
    pages = [
        [(72, 760, 11, name), (520, 760, 11, str(number)), (72, 700, 11, f"{name} rose.")]
        for number, name in enumerate(["Rivers", "Costs", "Tides"], 41)
    ]
    assert [words for _, words in outline(*pages)] == ["Rivers rose.", "Costs rose.", "Tides rose."]


def test_a_table_keeps_the_rows_at_the_edges_of_its_pages(outline):
    pages = [grid([(f"{page}{row}", "40", "300") for row in "123456"]) for page in "123"]
    assert len(outline(*pages)) == 18


def test_headings_and_items_have_levels(outline):
    page = [(72, 740, 18, "Marsh report"), (72, 715, 14, "Findings"), (72, 695, 11, OPENING)]
    page += [text(72, 670, 11, "Next steps", font="B"), (72, 650, 11, "•"), (90, 650, 11, "Close the ramp")]
    page += ["98 638 4 4 re f", (110, 636, 11, "Ask Ana first"), (72, 622, 11, "•"), (90, 622, 11, "Reopen")]
    assert outline(page) == [
        ("heading1", "Marsh report"),
        ("heading2", "Findings"),
        ("paragraph", OPENING),
        ("heading3", "Next steps"),
        ("item1", "• Close the ramp"),
        ("item2", "• Ask Ana first"),
        ("item1", "• Reopen"),
    ]


def test_the_wide_spaces_of_justified_lines_are_no_gutters(outline):
    lines = ["The salt marsh at the point has", "one half less of its area than it", "had before the wall."]
    assert outline(["7 Tw", *column("\n".join(lines))]) == [("paragraph", " ".join(lines))]


def test_a_large_first_letter_belongs_to_its_word(outline):
    page = [(72, 686, 34, "T"), *column("he salt marsh at Kelder Point has lost a\nfifth of its area.", 95)]
    assert outline(page) == [("paragraph", "The salt marsh at Kelder Point has lost a fifth of its area.")]


def test_a_table_is_read_by_rows(outline):
    rows = [("Site", "District", "Homes"), ("1", "North bank", "40"), ("2", "", "14"), ("3", "Harbour", "7")]
    assert outline([(72, 700, 11, OPENING), *grid(rows), (72, 570, 11, OPENING)])[1:-1] == [
        ("columns", "Site | District | Homes"),
        ("row", "1 | North bank | 40"),
        ("row", "2 |  | 14"),
        ("row", "3 | Harbour | 7"),
    ]


def test_rules_part_cells_that_stand_close(outline):
    page = [*grid([("Banks", "40"), ("Parks", "14")], (72, 107)), "104.5 630 .5 32 re f"]
    assert outline(page) == [("row", "Banks | 40"), ("row", "Parks | 14")]


def test_the_lines_of_a_cell_stay_together(outline):
    rows = [
        ("Levee", "It failed at dawn on\nMonday."),
        ("Old\nbridge", "The council closed it for\n3 weeks."),
    ]
    seen = ["Levee", "It failed at dawn on Monday.", "Old bridge", "The council closed it for 3 weeks."]
    assert [words for _, words in outline(grid(rows))] == seen


@pytest.mark.parametrize("leader", [" . . . . . . . . . . . .", ""])
def test_contents_and_references_are_furniture(outline, leader):
    contents = [
        (72, 700, 14, "Contents"),
        *grid([(f"Why? {leader}", "2"), (f"Costs{leader}", "3")], (72, 500)),
    ]
    references = [(72, 600, 14, "References"), (72, 580, 11, "Orvane (2027). Fences halt the retreat.")]
    appendix = [(72, 540, 14, "Appendix"), (72, 520, 11, OPENING)]
    roles = [role for role, _ in outline(contents, [(72, 700, 11, OPENING), *references, *appendix])]
    assert " ".join(roles) == "heading1 furniture furniture paragraph heading1 furniture heading1 paragraph"
