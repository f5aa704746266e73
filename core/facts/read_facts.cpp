#include "facts/read_facts.h"

#include "facts/modality.h"
#include "facts/occurrences.h"
#include "facts/sentence_state.h"

namespace thence {

SentenceFacts read_facts(const Parse& parse, std::span<const TimeExpression> times,
                         const Matrix& vectors) {
  SentenceState state{parse, times, vectors};
  for (const TimeExpression& time : times) state.roles.push_back(role_of(parse, time.tokens));
  SentenceFacts& result = state.result;
  result.mentions = find_mentions(parse, times, vectors);
  result.occurrences = list_occurrences(parse, times, state.roles);
  for (const auto read : {read_dates, read_lives, read_children, read_ages, read_anniversaries,
                          read_steps, read_order, read_lengths, read_tenses})
    read(state);
  if (speaks_of_a_mistake(parse)) {
    for (Fact& fact : result.facts) {
      if (is_called_wrong(parse, fact.cue)) fact.modality = Modality::kDenied;
    }
    for (std::uint32_t time = 0; time < times.size(); ++time) {
      if (is_called_wrong(parse, times[time].tokens)) result.times_called_wrong.push_back(time);
    }
    result.retracts = retracts(parse);
  }
  result.facts.shrink_to_fit();
  return std::move(result);
}

}  // namespace thence
