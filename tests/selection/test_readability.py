import pytest

from slda.core.records import Cluster
from slda.index.collection import collect
from slda.language.antecedents import leans_back
from slda.reading.documents import read_file
from slda.reading.file import File
from slda.selection.readability import lead_ins, passages

LEAD = "The Orlen River flooded the lower streets of Tarnwick on Monday."


@pytest.mark.parametrize(
    "text",
    [
        "He closed the bridge at noon.",
        '"But the bridge is safe," Ana Velmor said.',
        "Meanwhile, crews pumped out the school.",
        "As a result, the school stayed shut.",
        "On Monday, he closed the bridge.",
        '"The Orlen bridge is safe," she said.',
        "Realising his mistake, he turned back.",
        "Two days later he turned back.",
        "In this case, the pump was to blame.",
        "Most of them slept in the school.",
        "Aside from that, little was lost.",
        "The council, however, kept the bridge shut.",
        "The analysis was paid for by the county.",
    ],
)
def test_these_need_the_sentence_before(text):
    assert leans_back(text, "en", subjects={"river"})


@pytest.mark.parametrize(
    "text",
    [
        LEAD,
        "Velmor said he would close the bridge.",
        "The town engineer said she would close the bridge.",
        "As a result of the flood, the school stayed shut.",
        "Hedges along the bank were swept away.",
        "The river rose through the night.",
    ],
)
def test_these_stand_alone(text):
    assert not leans_back(text, "en", subjects={"river"})


@pytest.mark.parametrize(
    ("language", "leaning", "free"),
    [("de", "Aber die Brücke hält.", "Die Brücke hält."), ("zh", "但是票价不变。", "地铁票价不变。")],
)
def test_other_languages_have_their_own_openers(language, leaning, free):
    assert leans_back(leaning, language)
    assert not leans_back(free, language)


def test_a_leaning_sentence_comes_only_with_those_before_it(collection_of):
    collection = collection_of(
        f"{LEAD} It rose by two metres in one hour. They said so on the radio. It was late by then.",
        "He was not at home that day.",
    )
    assert list(zip(*passages(collection), strict=True)) == [(0, 0), (0, 1), (0, 2)]


@pytest.mark.parametrize(
    "flawed",
    [
        "Sand, gravel and a little mud.",
        "Why did nobody warn the town?",
        '"The council knew about the leak all along."',
        '"The council knew about the leak. Nobody did a thing to mend the pipe. Repairs were put off."',
    ],
)
def test_fragments_questions_and_loose_quotations_are_no_passages(collection_of, flawed):
    collection = collection_of(f"{LEAD}\n\n{flawed}\n\nCrews moved 400 residents to higher ground.")
    assert [collection.texts[last][:5] for last in passages(collection)[1]] == ["The O", "Crews"]


def test_a_dash_after_a_date_is_not_part_of_the_sentence(collection_of):
    assert (
        collection_of(f"{LEAD}\n\nAug. 12. -- The levee breaks at dawn.").texts[-1]
        == "The levee breaks at dawn."
    )


def test_an_answer_comes_with_its_question(summarizer):
    text = f"Did the dam break last night? No, the dam held all night. {LEAD} Crews pumped out the school."
    assert "break last night?\nNo, the dam held" in summarizer.summarize(text, "Did the dam break?").text


def test_a_claim_is_never_quoted_without_its_denial(collection_of):
    collection = collection_of(f"{LEAD} Rats have bitten three children. That claim is false, police said.")
    assert list(zip(*passages(collection), strict=True)) == [(0, 0), (1, 2)]


def test_short_reviews_are_quoted_when_the_budget_has_room(summarizer):
    reviews = ["The battery lasts two days.", "Terrible screen. It cracked in a week.", "It is too heavy."]
    text = summarizer.summarize(reviews).text
    assert "Terrible screen.\nIt cracked in a week." in text
    assert "too heavy" in text


@pytest.mark.parametrize(
    ("language", "text"), [("ar", "وقال د. أحمد إن النهر ارتفع."), ("hi", "कल डॉ. शर्मा ने पुल देखा।")]
)
def test_a_title_does_not_part_a_speaker_from_the_verb(collection_of, language, text):
    assert collection_of(text, language=language).texts == (text,)


def test_near_repeats_are_not_both_chosen(summarizer):
    texts = [
        f"{LEAD} Crews moved 400 residents to a school on higher ground.",
        "The Orlen River flooded the lower streets of Tarnwick early on Monday. Farmers lost their sheep.",
    ]
    assert summarizer.summarize(texts).text.count("flooded the lower streets") == 1


ITEMS = "- The wells hold poison from the mill.\n- The school will close for good in May."


def needed(text, name="a.txt"):
    collection = collect(Cluster("c", tuple(read_file(File(name, text.encode())))), stemmer="snowball")
    pairs = zip(collection.texts, lead_ins(collection), strict=True)
    return {text: [each.text for each in found] for text, found in pairs if found}


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
@pytest.mark.parametrize(
    "lead_in",
    [
        "These claims are false:",
        "None of the following is true.",
        "Common myths:",
        "The cover ends if any of the following happens:",
        "The mill's critics say that:",
        "Die folgenden Aussagen sind falsch:",
    ],
)
def test_an_item_needs_a_lead_in_that_turns_it(lead_in, name):
    assert list(needed(f"{LEAD}\n\n{lead_in}\n\n{ITEMS}\n\n{LEAD}", name).values()) == [[lead_in]] * 2


@pytest.mark.parametrize(
    "above", ["Key points:", "The findings are:", "The council did not meet.", "## Why it did not work"]
)
def test_an_item_stands_alone_under_a_neutral_lead_in_or_a_heading(above):
    assert needed(f"{LEAD}\n\n{above}\n\n{ITEMS}", "a.md") == {}


@pytest.mark.parametrize(("name", "marker"), [("a.md", "   -"), ("a.txt", "(a)")])
def test_a_lead_in_holds_for_the_lists_within_its_own_and_no_further(name, marker):
    text = f"1. Guests must not:\n{marker} Light fires.\n{marker} Swim here.\n2. The gate shuts at ten."
    assert needed(text, name) == {"Light fires.": ["Guests must not:"], "Swim here.": ["Guests must not:"]}
    assert needed(f"If it floods:\n\n{text}", name)["Swim here."] == ["If it floods:", "Guests must not:"]


def test_an_item_is_quoted_with_its_lead_in_or_not_at_all(summarizer):
    text = f"These claims are false:\n{ITEMS}"
    assert summarizer.summarize(text).text == text.replace("- ", "")
    assert summarizer.summarize(text, words=9).text == "These claims are false:"


def test_what_leans_on_an_item_brings_its_lead_in(collection_of):
    collection = collection_of(f"{LEAD}\n\nThe town denies that:\n{ITEMS}\n\nIt has said so since March.")
    assert list(zip(*passages(collection), strict=True)) == [(0, 0), (1, 2), (1, 3), (1, 4)]


def test_a_lead_in_never_brings_an_earlier_item_alone(collection_of):
    collection = collection_of(f"The town denies that:\n{ITEMS}\n\nIt also denies that:\n{ITEMS}")
    assert set(passages(collection)[0]) == {0, 3}
