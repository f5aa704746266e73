// The weights that are embedded in the program. CARD.md says what they were trained on.
#pragma once

#include "learn/weights.h"

namespace thence {

// The encoder and its heads.
const Weights& encoder_weights();
// The classes of verbs.
const Weights& lexicon_weights();
// The classifier of bare numbers as ages.
const Weights& age_weights();
// The models of which events are the same or come in order, and the rarity of words.
const Weights& event_weights();
// The classifier of dates as past or still to come.
const Weights& tense_weights();
// The default methods' classifiers and rankers.
const Weights& ranker_weights();
// The papers' stored examples and rule lists.
const Weights& papers_weights();
// The words for people, and the models of personhood and of pronouns.
const Weights& people_weights();
// What we trained of the reader: its adapter, its heads, and the weights that combine its scores
// with the embedded models'.
const Weights& adapter_weights();

}  // namespace thence
