import pytest

from slda.language.questions import read_question

POINTED = """how are glacier caves formed
in what year did the mill close
Is the water safe
Who wrote the executive summary?
When did the mayor know about the leak?
Tell me how many people died
The death toll?"""
TOPICS = """housing costs and population growth
Impact of rules which ban smoking
Will Smith
What is the gist?
What's this about?
What are the main complaints?
When discussing the budget, what did she think of the plan?
Mills. Why did the mills of the valley close? Who bought them, and what stands there now?"""


@pytest.mark.parametrize("text", POINTED.splitlines())
def test_a_question_that_one_sentence_could_answer_is_pointed(text):
    assert read_question(text, "en").is_pointed


@pytest.mark.parametrize("text", TOPICS.splitlines())
def test_a_subject_or_a_request_for_an_account_is_a_topic(text):
    assert not read_question(text, "en").is_pointed
