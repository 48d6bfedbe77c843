import datetime

import numpy as np

from slda.brief.ordering import reading_order
from slda.core.records import Cluster, Document
from slda.index.collection import collect
from slda.selection.greedy import fill


def test_the_overview_comes_first_then_theme_date_and_source_order():
    days = [4, 1, 3, 2]
    documents = tuple(
        Document(
            str(day), f"Report {day} opens here. Report {day} ends here.", date=datetime.date(2031, 3, day)
        )
        for day in days
    )
    collection = collect(Cluster("c", documents), stemmer="snowball")
    assert [document.id for document in collection.documents] == ["1", "2", "3", "4"]
    scores = np.array([0.2, 0.2, 0.2, 0.2, 0.9, 0.2, 0.2, 0.3])
    themes = np.eye(2)[[1, 1, 1, 1, 0, 0, 0, 0]]
    assert reading_order(collection, np.array([2, 7, 0, 6, 4]), scores, themes) == [4, 6, 7, 0, 2]


def test_greedy_selection_skips_what_overlaps_or_does_not_fit(collection_of):
    collection = collection_of(
        "Rivers flood towns. Rivers flood farms. Crews pumped muddy water from cellars. Schools stayed shut."
    )

    def chosen(overlap):
        return fill(
            range(4), collection.tokens.content, collection.words, 6, np.ones(4, bool), overlap
        ).tolist()

    assert chosen(0.5) == [0, 3]
    assert chosen(0.7) == [0, 1]
