import datetime
from itertools import permutations

import pytest

from slda.core.records import Role
from slda.reading.content import Block, Content, Run
from slda.reading.documents import read_files
from slda.reading.file import File
from slda.reading.history import without_known_history
from slda.reading.text import visible

PLAN = "The move is set for 10 May. Then Dr. Harn will bring four lorries at seven."
ORIGINAL = Content([Block([Run(PLAN)], speaker="Oda")])


def reply(quoted, own="Agreed.", day=None, author="Oda"):
    blocks = [Block([Run(own)]), Block([Run(quoted)], Role.QUOTED, speaker=author)]
    return Content(blocks, date=day and datetime.date(2031, 3, day))


def history(content):
    return [visible(block.runs) for block in content.blocks if block.role is Role.QUOTED]


@pytest.mark.parametrize(
    ("quoted", "left"),
    [
        (PLAN, []),
        ("The move is *set* for 10 May<https://example.org/a>.", []),
        ("The move is set for", []),
        ("... four lorries at seven.", []),
        ("The move is set for 12 May.", ["The move is set for 12 May."]),
        ("The move is set.", ["The move is set."]),
        (f"{PLAN} Dr. Harn is away in June.", ["Dr. Harn is away in June."]),
    ],
)
def test_only_what_the_original_lacks_is_kept(quoted, left):
    answer, original = without_known_history([reply(quoted), ORIGINAL])
    assert (history(answer), original) == (left, ORIGINAL)
    assert visible(answer.blocks[0].runs) == "Agreed."


def test_an_absent_original_stays_in_the_earliest_reply_that_names_its_author():
    replies = [
        reply(PLAN, "A.", 1, None),
        reply(PLAN, "B.", 2),
        reply(PLAN, "C.", 3),
        reply("The move is set", "D.", 1),
    ]
    for order in permutations(replies):
        kept = {each.blocks[0].runs[0].text: history(each) for each in without_known_history(list(order))}
        assert kept == {"A.": [], "B.": [PLAN], "C.": [], "D.": []}


def test_the_order_of_undated_replies_changes_nothing():
    replies = [reply(PLAN, "A."), reply(PLAN, "B.")]
    forwards = without_known_history(replies)
    assert forwards == without_known_history(replies[::-1])[::-1]
    assert sorted(map(history, forwards)) == [[], [PLAN]]


def test_an_original_may_be_a_plain_text_file():
    mail = f"From: Bo <bo@example.org>\nSubject: Re: Move\n\nAgreed.\n\n> {PLAN}\n"
    original = PLAN.replace(" bring ", "\r\nbring ")
    documents, _ = read_files([File("a.eml", mail.encode()), File("b.txt", original.encode())])
    assert [each.text for each in documents] == ["Agreed.", original]
