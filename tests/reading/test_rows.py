import pytest

from slda.core.errors import ConfigError, InputError
from slda.reading.documents import read_file
from slda.reading.file import File
from slda.reading.rows import RowChoice


def passing(cells, *where):
    """Those of the cells whose rows meet the conditions."""
    lines = [
        "My Value;id;text",
        *(f"{cell};{row};This is row {row} of the table." for row, cell in enumerate(cells)),
    ]
    documents = read_file(File("a.csv", "\n".join(lines).encode(), RowChoice(where=where)))
    return [cells[int(each.text.split()[3])] for each in documents]


@pytest.mark.parametrize(
    ("condition", "right", "wrong"),
    [
        ("<=2", ["1", "2", "2.0", "-3", "２", "2e0"], ["10", "2.5", "", "n/a"]),
        (" > 2,25", ["2,5", "1.000", "1 200,50 €"], ["2,125", "2"]),
        (">1000", ["1,234", "$1,000.50"], ["1.234", "50%"]),
        ("=2", ["2", "2.0", "02"], ["20", "two"]),
        ("=DE", ["DE", " de "], ["DEU", ""]),
        ("!='on hold'", ["open", ""], ["On  Hold"]),
        ("=", [""], ["x"]),
        (">=2031-03-01", ["2031-03-01", "2031/10/2", "2031-03-01T08:00:00Z"], ["2031-02-28 23:59", ""]),
        (">=2031-03-01", ["1 Mar 2031", "April 2, 2031", "02.03.2031", "02-Mar-31"], ["03.02.2031"]),
        (">=2031-03-01", ["01/03/2031", "13/03/2031"], ["03/01/2031"]),
        (">=2031-03-01", ["3/1/2031 9:00 AM", "3/13/31"], ["1/3/2031"]),
        (">=2031-01-01", ["01/03/2031"], ["01/03/2030"]),  # in either reading
    ],
)
def test_conditions_compare_numbers_dates_and_words(condition, right, wrong):
    assert passing([*wrong, *right], f"my_value{condition}") == right


def test_every_condition_must_hold():
    assert passing(["1", "2", "3", "about 4"], "my value>1", "id<2") == ["2"]


@pytest.mark.parametrize(
    ("cells", "condition", "message"),
    [
        (
            ["01/03/2031"],
            "my value>=2031-03-01",
            '01/03/2031. in row 2 of "My Value", which is an ambiguous date',
        ),
        (["5", "1,234"], "my value>2", "1,234. in row 3 .* an ambiguous number"),
        (["about 3"], "my value>2", "not a number"),
        (["47908"], "my value>2031-03-01", "not a date"),
        (["1"], "my value>2", "no row with text where my value>2"),
        (["1"], "stars>2", 'no column "stars": choose from "My Value", "id", "text"'),
    ],
)
def test_nothing_is_guessed(cells, condition, message):
    with pytest.raises(InputError, match=f"^a.csv has .*{message}"):
        passing(cells, condition)


@pytest.mark.parametrize(
    "condition",
    [
        "stars",
        "=2",
        "stars=<2",
        "stars<>2",
        "stars<",
        "stars<low",
        "a>1,234",
        "a>01/02/2031",
        "a>2031-03-01 9:00",
    ],
)
def test_a_malformed_condition_is_refused_at_once(condition):
    with pytest.raises(ConfigError, match=condition):
        RowChoice(where=(condition,))
