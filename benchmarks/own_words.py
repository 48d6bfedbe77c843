"""Join our model-written questions to the training clusters that they ask about, as a question set.

python benchmarks/own_words.py $DATA > own-words-train.jsonl

own_words.jsonl holds the questions alone. An answer is a document's place in `documents`, and a span.
"""

import json
import sys
from functools import cache
from pathlib import Path

from slda.core.records import Cluster
from slda.reading.corpus import read_corpus


@cache
def clusters(corpus: Path) -> dict[str, Cluster]:
    return {cluster.id: cluster for cluster in read_corpus(corpus, references=False)}


for line in Path(__file__).with_suffix(".jsonl").read_text("utf-8").splitlines():
    folder = json.loads(line)
    cluster, names = clusters(Path(sys.argv[1], folder["corpus"]))[folder["cluster"]], folder["documents"]
    documents = [
        {"id": each.id, "text": each.text, "title": each.title, "date": each.date and str(each.date)}
        for each in cluster.documents
        if each.id in names
    ]
    for question in folder["questions"]:
        question["answers"] = [
            {"document": names[place], "start": start, "end": end}
            for place, start, end in question["answers"]
        ]
    print(json.dumps({"id": cluster.id, "documents": documents, "questions": folder["questions"]}))
