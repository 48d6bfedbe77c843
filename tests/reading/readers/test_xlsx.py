import datetime
import io

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font, PatternFill

from slda.core.errors import InputError
from slda.reading.documents import read_file
from slda.reading.file import File
from slda.reading.readers.tables import xlsx
from slda.reading.rows import RowChoice

FONTS = {
    "plain": InlineFont(),
    "raised": InlineFont(vertAlign="superscript"),
    "lowered": InlineFont(vertAlign="subscript"),
    "struck": InlineFont(strike=True),
    "hidden": InlineFont(color="FFFFFFFF"),
}


def workbook(texts=("The printer jams.", "The screen is dark.", "The link expires.")):
    book = openpyxl.Workbook()
    book.active.append(["ticket", "opened", "text", "share"])
    for number, text in enumerate(texts, 1):
        book.active.append([f"TK-{number}", datetime.datetime(2031, 3, number, 9), text, number + 0.125])
    return book


def documents(book, *where):
    book.save(buffer := io.BytesIO())
    return read_file(File("a.xlsx", buffer.getvalue(), RowChoice(where=where)))


def parts(book, *where):
    return [each.id.removeprefix("a.xlsx, ") for each in documents(book, *where)]


def test_rich_text_is_read_as_it_is_seen(marked_up):
    cells = [
        CellRichText([TextBlock(FONTS[style], text) for text, style in runs]) for runs in marked_up.paragraphs
    ]
    assert [" ".join(each.text.split()) for each in documents(workbook(cells))] == marked_up.seen


def test_a_row_is_a_dated_document():
    first = documents(workbook(["The printer jams._x000D_\nIt is old."]))[0]
    assert (first.id, first.date) == ("a.xlsx, row 2", datetime.date(2031, 3, 1))
    assert first.text == "The printer jams.\r\nIt is old."


def test_stored_numbers_and_dates_are_never_ambiguous():
    book = workbook()
    assert parts(book, "share<3", "opened>=2031-03-02") == ["row 3"]
    book.active["D2"].number_format = "0.0%"
    assert parts(book, "share=112.5%") == ["row 2"]


def test_hidden_rows_columns_and_sheets_are_never_read():
    book = workbook()
    book.copy_worksheet(book.active).sheet_state = "hidden"
    book.active.row_dimensions[3].hidden = True
    for row in range(1, 5):
        book.active.cell(row, 6, f"This is secret number {row}.")
    book.active.column_dimensions.group("E", "G", hidden=True)
    assert parts(book) == ["row 2", "row 4"]


@pytest.mark.parametrize(
    ("look", "is_seen"),
    [
        ({"font": Font(strike=True)}, False),
        ({"font": Font(color="FFFFFF")}, False),
        ({"fill": PatternFill("solid", fgColor="000000")}, False),
        ({"number_format": ";;;"}, False),
        ({"font": Font(color="FFFFFF"), "fill": PatternFill("solid", fgColor="000080")}, True),
    ],
)
def test_a_whole_cell_may_be_struck_or_hidden(look, is_seen):
    book = workbook()
    for name, value in look.items():
        setattr(book.active["C2"], name, value)
    assert ("row 2" in parts(book)) == is_seen


def test_several_sheets_are_named_and_so_is_one_that_is_not_read():
    book = workbook(["The printer jams."])
    book.copy_worksheet(book.active).title = "April"
    book.create_sheet("Notes", 0).append(["This workbook was exported by hand."])
    assert parts(book) == ["Sheet, row 2", "April, row 2"]
    assert documents(book)[0].unread[0].startswith('a.xlsx: sheet "Notes" was left out, as it holds notes')


def test_a_merged_label_holds_for_each_of_its_rows():
    book = workbook()
    book.active.merge_cells("A2:A3")
    assert parts(book, "ticket=TK-1") == ["row 2", "row 3"]


def test_the_last_cell_of_a_sheet_costs_no_more_than_the_first():
    book = openpyxl.Workbook()
    book.active["XFD1048576"] = "The printer jams."
    assert parts(book) == ["row 1048576"]


def test_a_workbook_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(xlsx, "MAX_CELLS", 15)
    with pytest.raises(InputError, match=r"^a\.xlsx has more than the limit of 15 cells"):
        documents(workbook())


def test_an_empty_or_damaged_workbook_is_refused():
    with pytest.raises(InputError, match=r"^a\.xlsx has no text"):
        documents(openpyxl.Workbook())
    workbook().save(buffer := io.BytesIO())
    with pytest.raises(InputError, match=r"^a\.xlsx is damaged"):
        read_file(File("a.xlsx", buffer.getvalue().replace(b"xl/workbook.xml", b"xl/workbork.xml")))


@pytest.mark.parametrize(
    ("colour", "fill", "seen"), [("FAFAFA", None, "Ask now."), ("050505", "000000", "Ask █ now.")]
)
def test_words_in_nearly_the_colour_of_their_cell_are_not_read(colour, fill, seen):
    pieces = [("FF0000", "Ask "), (colour, "Ana"), ("FF0000", " now.")]
    book = workbook(
        [
            CellRichText([TextBlock(InlineFont(color=ink), text) for ink, text in pieces]),
            "It jams.",
            "It is dark.",
        ]
    )
    if fill:
        book.active["C2"].fill = PatternFill("solid", fgColor=fill)
    assert documents(book)[0].text == seen
