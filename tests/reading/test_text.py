import pytest

from slda.core.records import Role
from slda.reading.content import Block, Content, Run, Style
from slda.reading.text import to_document, visible


@pytest.mark.parametrize(
    ("before", "shifted", "style", "seen"),
    [
        ("10", "6", Style.RAISED, "10⁶"),
        ("10", "-3", Style.RAISED, "10⁻³"),
        ("10", "0.5", Style.RAISED, "10^(0.5)"),
        ("x", "a", Style.RAISED, "x^a"),
        ("4", "th", Style.RAISED, "4th"),
        ("XIX", "e", Style.RAISED, "XIXe"),
        ("Acme", "®", Style.RAISED, "Acme®"),
        ("CO", "2", Style.LOWERED, "CO₂"),
        ("V", "max", Style.LOWERED, "V_max"),
        ("2019", "1", Style.RAISED | Style.NOTE_MARK, "2019"),
    ],
)
def test_raised_and_lowered_text_keeps_its_meaning(before, shifted, style, seen):
    assert visible([Run(before), Run(shifted, style)]) == seen


def test_what_is_left_out_leaves_one_space():
    assert (
        visible([Run("killed "), Run("40", Style.STRUCK), Run(" "), Run("x", Style.HIDDEN), Run(" 14")])
        == "killed 14"
    )


def test_a_row_of_labels_is_one_line_and_prose_in_a_table_is_read_by_cell():
    def row(*cells):
        return Block(role=Role.ROW, cells=[[Block([Run(cell)])] for cell in cells])

    document = to_document("a", Content([row("No.", "Cost"), row("1", "The pump failed.")]))
    assert [(document.text[span.start : span.end], span.role) for span in document.outline] == [
        ("No. | Cost", Role.ROW),
        ("1", Role.ROW),
        ("The pump failed.", Role.PARAGRAPH),
    ]
