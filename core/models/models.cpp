#include "models/models.h"

#include "base/embed.h"

THENCE_EMBED(ages, THENCE_MODELS "/ages.weights");
THENCE_EMBED(tenses, THENCE_MODELS "/tenses.weights");
THENCE_EMBED(encoder, THENCE_MODELS "/encoder.weights");
THENCE_EMBED(events, THENCE_MODELS "/events.weights");
THENCE_EMBED(lexicon, THENCE_MODELS "/lexicon.weights");
THENCE_EMBED(rankers, THENCE_MODELS "/rankers.weights");
THENCE_EMBED(papers, THENCE_MODELS "/papers.weights");
THENCE_EMBED(people, THENCE_MODELS "/people.weights");

// The WebAssembly build defines adapter_weights() in server/web.
#ifndef __EMSCRIPTEN__
THENCE_EMBED(adapter, THENCE_MODELS "/adapter.weights");

const thence::Weights& thence::adapter_weights() {
  static const Weights weights(THENCE_EMBEDDED(adapter));
  return weights;
}
#endif

namespace thence {

const Weights& age_weights() {
  static const Weights weights(THENCE_EMBEDDED(ages));
  return weights;
}

const Weights& tense_weights() {
  static const Weights weights(THENCE_EMBEDDED(tenses));
  return weights;
}

const Weights& encoder_weights() {
  static const Weights weights(THENCE_EMBEDDED(encoder));
  return weights;
}

const Weights& event_weights() {
  static const Weights weights(THENCE_EMBEDDED(events));
  return weights;
}

const Weights& lexicon_weights() {
  static const Weights weights(THENCE_EMBEDDED(lexicon));
  return weights;
}

const Weights& ranker_weights() {
  static const Weights weights(THENCE_EMBEDDED(rankers));
  return weights;
}

const Weights& papers_weights() {
  static const Weights weights(THENCE_EMBEDDED(papers));
  return weights;
}

const Weights& people_weights() {
  static const Weights weights(THENCE_EMBEDDED(people));
  return weights;
}

}  // namespace thence
