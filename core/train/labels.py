"""The label sets, in the order of their enums in core/syntax, core/then and core/discourse."""

UPOS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()
# The Penn tags that say more than the universal one. Any other is "-".
XPOS = "- VB VBD VBG VBN VBP VBZ MD TO JJR JJS RBR RBS NNS NNPS POS PRP$ WDT WP WRB EX RP".split()
RELATIONS = (
    "dep root acl acl:relcl advcl advmod amod appos aux aux:pass case cc ccomp compound "
    "compound:prt conj cop csubj det discourse expl fixed flat iobj mark nmod nmod:poss "
    "nmod:unmarked nsubj nsubj:pass nummod obj obl obl:unmarked parataxis punct vocative xcomp"
).split()
TIMEX = ["O"] + [f"{p}-{t}" for t in ("DATE", "TIME", "DURATION", "SET") for p in "BI"]
EVENTS = "O OCCURRENCE STATE REPORTING PERCEPTION ASPECTUAL I_ACTION I_STATE".split()
THEN = "anaphoric sequential inferential enumerative antithetic error idiomatic".split()
ORDER = "before after equal vague".split()
ANCHORS = "at before after none".split()
MOVES = "keep revert shift".split()
CHOICE = ["then", "than"]


def xpos_index(tag: str) -> int:
    return XPOS.index(tag) if tag in XPOS else 0


def relation_index(relation: str) -> int:
    """A subtype that the analysis does not use falls back to its main relation."""
    for name in (relation, relation.split(":")[0]):
        if name in RELATIONS:
            return RELATIONS.index(name)
    return 0
