import datetime

FLOOD = "The Orlen River flooded the lower streets of Tarnwick on Monday after three days of rain."


def test_sgml_gives_its_text_headline_and_date(read):
    story = (
        "<DOC>\n<DOCNO> HNS1 </DOCNO>\n<DATE_TIME> 2031-03-03 16:40 </DATE_TIME>\n"
        "<HEADLINE>\nFlood\n</HEADLINE>\n"
        f"<TEXT>\n<P>\n   {FLOOD}\n</P>\n<P>\nPell &AMP; Marrow\nwill pay.\n</P>\n</TEXT>\n</DOC>"
    )
    document = read("story", story.replace("\n", "\r\n"))
    assert document.text == f"{FLOOD}\n\nPell & Marrow will pay."
    assert (document.title, document.date) == ("Flood", datetime.date(2031, 3, 3))


def test_indents_open_paragraphs_and_the_number_gives_the_date(read):
    document = read(
        "a", f"<DOC><DOCNO>HNS20310304.0001</DOCNO><TEXT>\n\t{FLOOD}\n\tIt\nstopped.</TEXT></DOC>"
    )
    assert (document.text, document.date) == (f"{FLOOD}\n\nIt stopped.", datetime.date(2031, 3, 4))
