import pytest

CLAIM = "The Orlen River flood killed 3 people in the lower streets of Tarnwick."
FILLER = " Crews pumped out the school. Farmers lost their barley. The bridge stayed shut."


def witnesses(summarizer, other):
    summary = summarizer.summarize([CLAIM, other + FILLER], "Orlen River flood")
    (sentence,) = (each for each in summary.sentences if "orlen" in each.text.lower())
    return len(sentence.also_in)


@pytest.mark.parametrize(
    "other",
    [CLAIM.upper(), "In the lower streets of Tarnwick, 3 people were killed by the Orlen River flood."],
)
def test_a_reprint_or_a_paraphrase_says_the_same(summarizer, other):
    assert witnesses(summarizer, other) == 1


@pytest.mark.parametrize(
    "other", [CLAIM.replace("3", "300"), CLAIM.replace("3", "nine"), CLAIM.replace("killed", "never killed")]
)
def test_another_figure_or_a_negation_does_not(summarizer, other):
    assert witnesses(summarizer, other) == 0


def test_an_update_that_changes_a_figure_keeps_that_sentence(collection_of):
    article = FILLER * 3 + " Repairs cost $1.5 million."
    collection = collection_of(article, article.replace("1.5", "15"))
    assert collection.num_sources == 1
    assert collection.texts[-2:] == ("Repairs cost $1.5 million.", "Repairs cost $15 million.")
