"""Tags and parses the text of each JSON line, and prints how many tokens it has."""

import json
import sys

import spacy

pipeline = spacy.load("en_core_web_sm", enable=["tok2vec", "tagger", "parser"])
for line in sys.stdin:
    # A batch of paragraphs suits it better than one long text.
    paragraphs = json.loads(line)["text"].split("\n\n")
    print(sum(map(len, pipeline.pipe(paragraphs))), flush=True)
