import csv
import datetime
import io

import pytest

from slda.core.errors import ConfigError, InputError
from slda.reading.documents import read_file
from slda.reading.file import File
from slda.reading.readers.tables.csv import MAX_CELLS
from slda.reading.readers.tables.documents import MAX_ROWS
from slda.reading.rows import RowChoice
from slda.reading.sources import read_sources

TEXTS = ["The café was cold, and the lift was broken.", 'A "quiet" room; we slept well', "Fine"]
HEADER = ["No", "Score", "Remarks", "Guest"]
BODY = [[number, "1,5", text, "Oda van der Renn"] for number, text in enumerate(TEXTS)]


def written(rows, **dialect):
    csv.writer(buffer := io.StringIO(), **dialect).writerows(rows)
    return buffer.getvalue()


def documents(text, column=None, encoding="utf-8"):
    return read_file(File("a.csv", text.encode(encoding), RowChoice(column)))


def rows_of(*arguments):
    return {int(each.id.removeprefix("a.csv, row ")): each.text for each in documents(*arguments)}


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize(
    "above",
    [
        [],
        [HEADER],
        [["Visitor survey, spring 2031"], [], HEADER],
        [
            ["This is what our visitors told us.", "", "", ""],
            ["Exported", "2031-03-01"],
            ["By", "Oda"],
            HEADER,
        ],
        [["Visit", "", "Opinion", ""], HEADER],
        [["", "Score", "Please tell us about your stay.", "What is your name?"]],
    ],
)
def test_each_row_has_the_number_that_a_spreadsheet_shows(above, delimiter):
    assert rows_of(written(above + BODY, delimiter=delimiter)) == dict(enumerate(TEXTS, len(above) + 1))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_sep_line_is_no_row(encoding, end):
    text = f"sep=^{end}" + written([HEADER, *BODY], delimiter="^", lineterminator=end)
    assert rows_of(text, None, encoding) == dict(enumerate(TEXTS, 2))


@pytest.mark.parametrize("header", [[], ["comment"], ["What did you think of it?"]])
def test_the_commas_of_one_column_are_not_separators(header):
    texts = [
        "The room was cold, and it was wet.",
        "We paid 1,200 pounds for it.",
        "It was, on the whole, good.",
    ]
    assert list(rows_of("\n".join(header + texts)).values()) == texts


def test_a_table_of_words_alone_has_a_header_too():
    text = "name, comment\nOda, the room was very cold\nPiet, we would come here again"
    assert rows_of(text) == {2: "the room was very cold", 3: "we would come here again"}


def test_blank_broken_short_and_long_rows():
    text = 'id,text,room\n\n1,"The lift\nwas out.",R1\n,,\n2,,R2\n3,It was warm.\n'
    text += "4,It was dry.,R4,late\n5,-,R5\n"
    assert rows_of(text) == {3: "The lift\nwas out.", 6: "It was warm.", 7: "It was dry."}


def test_a_sentence_cut_by_a_bare_separator_is_named_and_not_quoted():
    (document,) = documents("id,text,room\n1,It was warm.,R1\n2,It was not cold, it was freezing.,R2\n")
    assert document.unread == (
        "a.csv: row 3 was left out, as it has more cells than the header: put the text in quotes",
    )


@pytest.mark.parametrize("after", ["", "3,It was dry.\n", '3,"It was dry, too."\n'])
def test_an_unclosed_quote_is_refused_with_its_row(after):
    with pytest.raises(InputError, match=r"^a\.csv has a quote that is not closed, in row 3"):
        documents(f'id,text\n1,It was warm.\n2,"It was cold.\n{after}')


def test_a_column_is_chosen_by_name_or_letter():
    text = "stars,Guest review,reply\n1,The lid leaks badly.,Please write to us.\n"
    assert rows_of(text, " guest  REVIEW") == rows_of(text, "b") == {2: "The lid leaks badly."}
    with pytest.raises(InputError, match=r'several columns of prose: .* "Guest review", "reply"$'):
        documents(text)


def test_set_answers_and_names_are_not_prose():
    rows = [
        ["neither agree nor disagree", f"Acme Steel Kettle Mark {n}", f"It broke on day {n}."]
        for n in range(4)
    ]
    assert rows_of(written([["view", "product", "text"], *rows]))[2] == "It broke on day 0."


@pytest.mark.parametrize(
    ("text", "column", "message"),
    [
        ("id,room\n1,R1\n2,R2", None, 'no column of prose: choose with --column from "id", "room"'),
        ("id,text\n1,It was warm.", "review", 'no column "review": choose from "id", "text"'),
        ("id,text,text\n1,It was warm.,It was dry.", "text", "name one by its letter, B or C"),
        ("id,text\n1,\n", "text", 'no text in the column "text"'),
        ("id,text\n", None, "a header but no rows"),
        ("a,b\n" + "1,x\n" * MAX_ROWS, None, "limit of 100,000 rows"),
        ("sep=,\na" + "," * (MAX_CELLS + 1), None, "limit of 2,000,000 cells"),
        ("a,b\n1," + "word " * 30_000, None, "a cell of over 131,072 characters"),
    ],
    ids=range(8),
)
def test_a_table_that_cannot_be_used_says_why(text, column, message):
    with pytest.raises(InputError, match=f"^a.csv has .*{message}"):
        documents(text, column)


@pytest.mark.parametrize(
    ("first", "second", "day"),
    [
        ("x,2031-04-01", "y,2031-04-02", datetime.date(2031, 4, 1)),
        ("x,01/04/2031", "y,13/04/2031", datetime.date(2031, 4, 1)),
        ("x,01/04/2031", "y,02/04/2031", None),
        ("2031-03-01,2031-04-01", "2031-03-01,2031-04-02", None),
    ],
)
def test_a_row_is_dated_only_when_there_is_no_doubt(first, second, day):
    assert documents(f"a,b,text\n{first},It was warm.\n{second},It was dry.")[0].date == day


@pytest.mark.parametrize("rows", [RowChoice("remarks", ("No<1",)), RowChoice(None, ("No=0",))])
@pytest.mark.parametrize(
    ("name", "separator", "encoding"), [("stdin", ",", "utf-8"), ("a.txt", "\t", "utf-16")]
)
def test_text_with_the_chosen_column_is_a_table_whatever_its_name(rows, name, separator, encoding):
    table = File(name, written([HEADER, *BODY], delimiter=separator).encode(encoding))
    found = read_sources([File("b.txt", b'"It rained, and we left.'), table], rows).documents
    assert [(each.id, each.text) for each in found] == [
        ("b.txt", '"It rained, and we left.'),
        (f"{name}, row 2", TEXTS[0]),
    ]


@pytest.mark.parametrize("rows", [RowChoice("remarks"), RowChoice("A"), RowChoice(None, ("stars<3",))])
@pytest.mark.parametrize("source", ["It rained.", File("a.txt", b"It rained, so we left.\nWe came back.")])
def test_choosing_rows_with_no_table_is_an_error(source, rows):
    with pytest.raises(InputError, match=r"^no source is a table with the column"):
        read_sources([source], rows)


@pytest.mark.parametrize("joined", ["stars<=2 and town=Oswick", "town='Oswick' AND stars<2", "a=b,c=d"])
def test_joined_conditions_are_told_to_repeat_where(joined):
    with pytest.raises(ConfigError, match="repeat --where"):
        RowChoice(where=(joined,))
    assert RowChoice(where=("town=Brook and Vale",)).conditions()[0].text == "Brook and Vale"
