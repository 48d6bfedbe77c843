import pytest

import slda
from slda.index.crowds import thin_crowds

NAMES = [
    f"{start}{end}" for start in ("Orl", "Tarn", "Vel", "Brin", "Ost") for end in ("en", "wick", "mor", "by")
]
CROWDS = {
    "figures": [
        f"Order number {1000 + n} was shipped from the northern warehouse on day {n}." for n in range(500)
    ],
    "names": [
        f"Pump {NAMES[n % 20]} in the {NAMES[n // 20]} hall was found in good order." for n in range(400)
    ],
    "few": [f"Order {n} was shipped today." for n in range(30)],
}


@pytest.mark.parametrize("crowd", CROWDS)
@pytest.mark.parametrize("method", ["fused", "graph", "sumbasic", "slda_ilp"])
def test_near_identical_lines_leave_the_budget_to_the_other_documents(method, crowd, flood):
    summary = slda.Summarizer(overrides=[f"method={method}"]).summarize([flood, "\n".join(CROWDS[crowd])])
    assert sum(len(each.text.split()) for each in summary.sentences if each.document != "text-2") > 200
    assert summary.warnings[0].startswith(f"{len(CROWDS[crowd]) - 3} lines were set aside")
    assert set(CROWDS[crowd]) <= {each.text for each in summary.ranking}


def test_a_question_still_finds_its_line_in_a_crowd(summarizer, flood):
    summary = summarizer.summarize(
        [flood, "\n".join(CROWDS["figures"])], "When was order 1377 shipped?", sentences=1
    )
    assert summary.text == CROWDS["figures"][377]


def test_the_line_that_breaks_the_form_is_scored(collection_of):
    odd = "Order number 1200 was lost from the northern warehouse on day 200."
    assert odd in thin_crowds(collection_of("\n".join([*CROWDS["figures"], odd])), None).texts


def test_prose_and_one_sentence_in_many_documents_are_no_crowd(collection_of, flood):
    shared = "The levee at Karrowby broke on Tuesday."
    texts = [
        f"{shared} {file.read_text('utf-8')[n * 200 :][:200]}" for file in flood.iterdir() for n in range(4)
    ]
    collection = collection_of(*texts)
    assert collection.texts.count(shared) >= 20
    assert thin_crowds(collection, None) is collection
