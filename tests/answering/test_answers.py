"""What a person gets back for a question, with the reranker and without."""

from datetime import date

import pytest

import slda
from slda.scoring.focus import without_speakers

HARBOUR = """Harbour report

The port of Velmouth handled 412 ships last year. The north quay was closed in spring because divers found \
cracks in its piles. Repairs to the quay cost $8 million. The harbour master, Ines Calloway, retired in \
autumn after thirty years. Fishing boats landed mostly herring and crab. A new ferry will link the port \
with the islands."""


@pytest.fixture(params=["null", "minilm"])
def ask(request):
    if request.param == "minilm":
        request.getfixturevalue("pretrained")
    return slda.Summarizer(overrides=[f"encoder={request.param}"]).summarize


def saved(folder, files):
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")
    return [folder]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Why was the north quay closed?", "divers found cracks"),
        ("how many ships did the port handle", "412 ships"),
        ("What was the price of fixing the quay?", "$8 million"),
        ("What seafood is caught?", "herring and crab"),
    ],
)
def test_the_answer_is_first_and_the_budget_is_not_filled(ask, question, answer):
    summary = ask([HARBOUR], question, words=250)
    assert answer in summary.sentences[0].text
    assert summary.answer.pointed and len(summary.sentences) <= 3


@pytest.mark.parametrize(
    "question", ["Who is the prime minister of Canada?", "Describe the history of chess openings."]
)
def test_another_subject_is_declined_with_its_missing_words(ask, flood, question):
    summary = ask([flood], question)
    assert (summary.answer.verdict, summary.sentences, summary.text) == ("none", (), "")
    assert {"canada", "chess"} & set(summary.answer.missing)


def test_a_near_miss_is_not_called_found(ask, flood):
    answer = ask([flood], "What is the mayor's salary?").answer
    assert answer.verdict != "found" and answer.missing == ("salary",)


@pytest.mark.parametrize(
    "topic", ["Describe the levee's failure and its effects.", "levee repairs", "What happened?"]
)
def test_a_topic_keeps_its_summary(summarizer, flood, topic):
    summary = summarizer.summarize([flood], topic, words=150)
    assert not summary.answer.pointed and summary.themes and len(summary.text.split()) > 100


def test_without_a_question_there_is_no_verdict(summarizer):
    assert summarizer.summarize([HARBOUR]).answer is None


def test_a_row_is_read_by_its_column_names_and_quoted_with_them(ask, tmp_path):
    table = "| Depot | Staff | Vans |\n|---|---|---|\n| Harlow | 347 | 12 |\n| Tenby | 88 | 31 |\n"
    sources = saved(tmp_path, {"depots.md": f"The firm runs two depots and hires its vans.\n\n{table}"})
    row, header = ask(sources, "How many vans does Tenby have?").sentences[:2]
    assert (row.text, header.text) == ("Tenby | 88 | 31", "Depot | Staff | Vans")


@pytest.mark.parametrize(("plan", "price"), [("Basic", "$9"), ("Premium", "$29")])
def test_a_heading_tells_like_sentences_apart(ask, tmp_path, plan, price):
    text = "# Plans\n\n## Basic\n\nThe price is $9 a month.\n\n## Premium\n\nThe price is $29 a month.\n"
    summary = ask(saved(tmp_path, {"plans.md": text}), f"What is the price of the {plan} plan?")
    assert f"{price} a month" in summary.sentences[0].text


def test_an_item_comes_after_the_lead_in_that_forbids_it(ask, tmp_path):
    text = "Rent is due on Mondays.\n\nThe tenant must not:\n\n- smoke indoors;\n- keep a dog in the flat.\n"
    summary = ask(saved(tmp_path, {"lease.md": text}), "Can I keep a dog in the flat?")
    assert summary.text.splitlines()[:2] == ["The tenant must not:", "keep a dog in the flat."]


def test_a_claim_comes_with_its_denial(ask):
    text = f"{HARBOUR} A blog said that the lighthouse had been sold to a hotel chain. That is false."
    summary = ask([text], "Who was the lighthouse sold to?")
    assert "sold to a hotel chain.\nThat is false." in summary.text


@pytest.mark.parametrize("words", ["now", "so far", "in the latest count"])
def test_the_newest_report_is_preferred_and_stands_alone(ask, words):
    reports = [
        slda.Document(
            "z", "The fire has destroyed 12 houses in Orrin. Roads are shut.", date=date(2031, 7, 1)
        ),
        slda.Document("a", "In all, 57 homes have burned down in the fire.", date=date(2031, 7, 5)),
        slda.Document("m", "The fire has destroyed 30 houses in Orrin.", date=date(2031, 7, 3)),
    ]
    assert ask(reports, f"How many houses has the fire destroyed {words}?").text == reports[1].text


def test_a_period_is_never_answered_with_the_figure_of_another(ask, tmp_path):
    calls = {
        "q1-2030.txt": "Revenue was $41 million. We opened two stores.",
        "q2-2030.txt": "Revenue was $47 million. We closed a warehouse.",
    }
    sources = saved(tmp_path, calls)
    second = ask(sources, "What was revenue in the second quarter of 2030?").text
    assert second.startswith("Revenue was $47 million.") and "$41" not in second
    third = ask(sources, "What was revenue in Q3 2030?")
    assert third.answer.verdict != "found" and "$" not in third.text


def test_a_period_that_opens_a_paragraph_holds_for_the_rest_of_it(ask):
    text = (
        "In 2022 the firm grew. Revenue was $5 million.\n\nIn 2023 the firm shrank. Sales fell to $3 million."
    )
    assert "$5" not in ask([text], "What was revenue in 2023?").text


@pytest.mark.parametrize(
    ("text", "question"),
    [
        (
            "Report, 3 April 2024\n\nThe levee broke because 40 metres of it sank.",
            "Why did the levee break in March?",
        ),
        ("Annual report 2023\n\nRevenue in the previous year was $4 million.", "What was revenue in 2022?"),
        ("Launch has moved to 1 June. There are 37 open bugs.", "How many bugs were open in February?"),
        ("The council ordered 2000 sandbags.", "How many sandbags did the council order in 2024?"),
        ("The bridge, built in 1932, collapsed when a barge hit it.", "Why did the bridge collapse in 2024?"),
    ],
)
def test_a_date_or_a_count_in_passing_bars_no_answer(ask, text, question):
    assert text.splitlines()[-1].split(". ")[-1] in ask([f"{text} Traffic was diverted."], question).text


def test_a_later_report_of_another_fact_does_not_displace_the_answer(ask):
    reports = [
        slda.Document("a", "So far the flood has killed 12 people.", date=date(2031, 3, 3)),
        slda.Document("b", "The flood has now damaged 400 homes.", date=date(2031, 3, 9)),
    ]
    assert ask(reports, "How many people has the flood killed so far?").text == reports[0].text


def test_the_newest_holder_of_a_post_is_preferred(ask):
    reports = [
        slda.Document("a", "Priya Nair is the project lead. The project is late.", date=date(2031, 1, 3)),
        slda.Document(
            "b", "The project is on track. Tom Becker took over as project lead.", date=date(2031, 3, 9)
        ),
    ]
    assert ask(reports, "Who is the project lead now?").text == "Tom Becker took over as project lead."


def test_an_answer_cites_the_others_that_say_the_same(ask):
    texts = [HARBOUR, "Snow fell all day. The port of Velmouth handled 412 ships last year, it said."]
    (first, *_) = ask(texts, "How many ships did the port handle?").sentences
    assert {first.document, *(each.document for each in first.also_in)} == {"text-1", "text-2"}


MEETING = """Priya Raman: We need to make a decision about the launch at some point.
Tomas Weir: I think the budget for the launch is too small.
Priya Raman: I think the budget for the launch is about right.
Tomas Weir: Action items are a thing that nobody ever reads.
Priya Raman: So we agreed to move the launch to June.
Tomas Weir: I'll send the new schedule to the printers by Friday.
"""


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("How big does Tomas find the budget?", "I think the budget for the launch is too small."),
        ("What decisions were made?", "So we agreed to move the launch to June."),
        ("List the decisions", "So we agreed to move the launch to June."),
        ("What are the action items?", "I'll send the new schedule to the printers by Friday."),
    ],
)
def test_a_meeting_is_asked_by_first_name_and_by_what_was_settled(ask, question, answer):
    assert ask([MEETING], question).sentences[0].text == answer


def test_an_open_question_on_a_long_conversation_is_covered_as_a_topic(ask):
    parts = ["case", "button", "battery", "screen", "logo", "wheel", "strap", "light", "dock", "chip", "box"]
    talk = "".join(
        f"Ana Roe: The {each} of the remote seems too dear.\nBo Lund: We could make the {each} smaller.\n"
        for each in parts
    )
    assert not ask([talk], "How would the remote be changed?").answer.pointed
    assert ask([talk], "Who wants a smaller wheel?").answer.pointed


def test_a_promise_that_nobody_made_is_not_found(ask):
    assert ask([MEETING], "What did Priya promise?").answer.verdict != "found"


def test_an_answer_that_cannot_fit_is_said_to_be_missing(ask):
    summary = ask([HARBOUR], "Why was the north quay closed?", words=10)
    assert summary.answer.verdict == "unsure" and "does not fit" in summary.warnings[0]
    assert 0 < len(summary.text.split()) <= 10


@pytest.mark.parametrize(
    ("text", "question", "answer"),
    [
        (
            "Der Hafen liegt an der Nordsee. Die Brücke wurde 1931 gebaut. Im Winter fährt keine Fähre.",
            "Wann wurde die Brucke gebaut?",
            "1931",
        ),
        ("港口位于北方。大桥于1931年建成。冬天没有渡轮。", "大桥是哪一年建成的？", "1931"),
    ],
)
def test_other_languages_are_answered_without_the_reranker(ask, text, question, answer):
    summary = ask([text], question)
    assert answer in summary.sentences[0].text and summary.answer.encoder is None


def test_the_order_of_the_documents_does_not_matter(ask, flood):
    files = sorted(flood.iterdir())
    one, other = (ask(each, "How many homes were flooded?") for each in (files, files[::-1]))
    assert (one.sentences, one.answer) == (other.sentences, other.answer)


def test_among_articles_a_speakers_surname_stays_the_subject(collection_of):
    assert without_speakers(collection_of(MEETING), "the Weir inquiry")[0].split() == ["the", "inquiry"]
    mixed = collection_of(MEETING, HARBOUR, "The Weir inquiry opened today. It will last a month.")
    assert without_speakers(mixed, "the Weir inquiry")[0] == "the Weir inquiry"
