#include "papers/then_method.h"

#include <numeric>

#include "learn/nearest_neighbours.h"
#include "models/models.h"
#include "then/antecedent_choice.h"
#include "then/paper_features.h"

namespace thence {
namespace {

constexpr std::size_t kNeighbours = 5;

// Searches, in order: this sentence before "then", the previous sentence, the rest of this
// sentence, and the earlier text.
Antecedent nearest_time(const Passage& passage, Place then) {
  const TimeId end = passage.first_time(then.sentence + 1);
  const TimeId next = passage.first_time_from(then);
  const bool close_before = next > 0 && passage.times()[next - 1].sentence + 1 >= then.sentence;
  if (next == end && next == 0) return {.probability = 1};
  Antecedent found = time_antecedent(passage, close_before || next == end ? next - 1 : next);
  found.probability = 1;
  return found;
}

}  // namespace

Then read_then_by_the_paper(const Passage& passage, Place place) {
  static const NearestNeighbours memory(papers_weights().uint32s("then.features"),
                                        papers_weights().uint32s("then.classes"));
  Then then{{.range = passage.sentences()[place.sentence].range(place.token), .place = place}};
  const auto [label, votes] =
      memory.classify(paper_features(passage.parse(place.sentence), place.token), kNeighbours);
  const auto all = static_cast<float>(std::accumulate(votes.begin(), votes.end(), 0U));
  for (std::size_t n = 0; n < votes.size(); ++n)
    then.shares[n] = static_cast<float>(votes[n]) / all;
  then.then_class = static_cast<ThenClass>(label);
  if (then.then_class == ThenClass::kAnaphoric) then.antecedent = nearest_time(passage, place);
  return then;
}

}  // namespace thence
