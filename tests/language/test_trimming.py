import pytest

import slda
from slda.language.trimming import trim_sentence


@pytest.mark.parametrize(
    ("text", "trimmed"),
    [
        ("However, the bridge (an old stone arch) closed on Monday.", "The bridge closed."),
        ("But the council said on Friday that it would pay.", "The council said that it would pay."),
        ("Um , we need {vocalsound} a , uh , rubber case .", "We need a rubber case ."),
    ],
)
def test_what_is_safe_is_dropped(text, trimmed):
    assert trim_sentence(text, "en") == trimmed


@pytest.mark.parametrize(
    "text",
    [
        "The levee was sound, the mayor said.",
        "The levee (according to the mayor) was sound.",
        "The levee (not the dam) failed.",
        "Velmor was charged with fraud (later acquitted).",
        "The drug cures the fever (in mice).",
        "The levee failed through neglect (an unproven claim).",
        "Crews reached the village of Um Tarn.",
        "Bins are collected on Monday.",
        "The cause (possibly seepage) is known.",
        "The repairs ($3 million) were put off.",
        "The homes (nine of them) were lost.",
        "The vote moved from a date on Monday to one on Friday.",
        "The school closed on Monday, March 3.",
        "But for the levee, the town would have drowned.",
        'Velmor said: "But we (all of us) left on Monday."',
    ],
)
def test_attributions_negations_hedges_and_numbers_stay(text):
    assert trim_sentence(text, "en") == text


def test_trimming_is_off_by_default_and_marked_when_on(summarizer):
    text = "The Orlen bridge (an old stone arch) closed on Monday. Crews moved 400 residents to a school."
    assert not any(sentence.trimmed for sentence in summarizer.summarize(text).sentences)
    summary = slda.Summarizer(overrides=["trim=true"]).summarize(text.replace("Orlen", "Orlen River"))
    assert [(each.text, each.trimmed) for each in summary.sentences] == [
        ("The Orlen River bridge closed.", True),
        ("Crews moved 400 residents to a school.", False),
    ]
