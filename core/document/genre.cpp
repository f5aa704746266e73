#include "document/genre.h"

namespace thence {

// A narrator keeps to the past tense, and leaves "tomorrow" to the characters. Minutes are in the
// past tense too, but they look ahead, or count from their own day.
bool tells_a_story(const Analysis& analysis) {
  constexpr int kWeightOfToday = 3;
  constexpr int kPastToPresent = 2;
  int past = 0;
  int present = 0;
  for (const PlacedSentence& sentence : analysis.sentences) {
    for (const Clause& clause : sentence.parse->clauses) {
      if (clause.type != ClauseType::kMain || sentence.is_quoted(clause.verb)) continue;
      past += clause.tense == Tense::kPast ? 1 : 0;
      present += clause.tense == Tense::kPresent ? 1 : 0;
      present += clause.tense == Tense::kFuture ? kWeightOfToday : 0;
    }
  }
  for (const Time& time : analysis.times) {
    const Meaning& root = time.meaning().root();
    if (root.is_placed() && root.origin == Origin::kDocumentDate &&
        !analysis.sentences[time.sentence].is_quoted(time.expression->tokens.start))
      present += kWeightOfToday;
  }
  return past > kPastToPresent * present;
}

}  // namespace thence
