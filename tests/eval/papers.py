"""Prints the two papers' own measures for `--method papers`: python3 -m tests.eval.papers"""

from core.train import labels
from core.train.rows import NEWS, read_jsonl, seen_clauses, seen_thens

from .programs import EXAMPLES, SHARED, analyze, neighbours

KS = [1, 3, 5]


def then_features(part):
    """Each row of data/then with its twenty features, and its class as a number."""
    rows = seen_thens(EXAMPLES, read_jsonl(SHARED / f"data/then/{part}.jsonl"))
    return [(row, row["seen"]["papers"], labels.THEN.index(row["class"])) for row in rows]


def share(marks):
    return f"{100 * sum(marks) / len(marks):.1f}"


def leave_one_out():
    cases = [
        c for c in then_features("train") + then_features("dev") if c[0]["class"] != "idiomatic"
    ]
    for genre, chosen in (("news", [c for c in cases if c[0]["genre"] in NEWS]), ("all", cases)):
        instances, six = [c[1] for c in chosen], [c[2] for c in chosen]
        for name, classes in (("six", six), ("two", [min(c, 1) for c in six])):
            said = neighbours(instances, classes, KS)
            shares = [share([a == b for a, b in zip(s, classes, strict=True)]) for s in said]
            print(f"{genre}, {name} classes, {len(chosen)} items, k = 1, 3, 5:", *shares)


def rule_lists():
    rows = seen_clauses(EXAMPLES, read_jsonl(SHARED / "data/clauses/dev.jsonl"))
    pairs = []
    for row, result in zip(rows, analyze(rows, "--method", "papers"), strict=True):
        events = {event["start"]: event for event in result["events"]}
        labelled = [clause["gold"] for clause in row["seen"] if "gold" in clause]
        pairs += [(gold, events[gold["start"]]) for gold in labelled if gold["start"] in events]
    for key, usual in (("move", "keep"), ("anchor", "at")):
        rules = share([gold[key] == said[key] for gold, said in pairs])
        always = share([gold[key] == usual for gold, _ in pairs])
        print(f"{key}, {len(pairs)} clauses: rules {rules}, always {usual!r} {always}")


if __name__ == "__main__":
    leave_one_out()
    rule_lists()
