#include "checks/reader_confirmation.h"

#include "discourse/events.h"
#include "document/parsed_sentence.h"
#include "reader/answers.h"
#include "then/antecedent.h"
#include "then/classify.h"

namespace thence::checks {
namespace {

Then resolve_then(const Analysis& analysis, Place place, Answers* answers) {
  const Passage& passage = analysis.passage;
  const ThenReading& reading = *std::ranges::find(analysis.parsed[place.sentence]->readings,
                                                  place.token, &ThenReading::token);
  Then then = classify_then(passage, place.sentence, reading, answers);
  if (then.then_class == ThenClass::kAnaphoric && !then.awaits_class)
    find_antecedent(passage, reference_lookup(passage, analysis.events), then, answers);
  return then;
}

}  // namespace

std::optional<Then> confirmed_by_reader(const CheckContext& context, const Then& then,
                                        const std::function<bool(const Then&)>& test) {
  Answers* answers = context.passage().answers.get();
  if (!answers) return test(then) ? std::optional(then) : std::nullopt;
  if (!test(resolve_then(context.analysis(), then.place, nullptr))) return std::nullopt;
  const Then read = resolve_then(context.analysis(), then.place, answers);
  if (!read.awaits_class && !read.awaits_antecedent)
    return test(read) ? std::optional(read) : std::nullopt;
  answers->mark_finding_blocked(then.place.sentence);
  return std::nullopt;
}

}  // namespace thence::checks
