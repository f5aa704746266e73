#include <fmt/core.h>

#include "checks/check_findings.h"
#include "checks/fixes/time_fixes.h"
#include "checks/reader_confirmation.h"
#include "checks/registry.h"
#include "text/token_patterns.h"

namespace thence::checks {
namespace {

// The second antecedent's probability must be at least this share of the first's, and the two must
// add up to at least kBothTogether.
constexpr float kEvenOdds = 0.5F;
constexpr float kBothTogether = 0.6F;

// Whether two times are different answers. "March 1990" and "1990" are not.
bool differ(const Time& a, const Time& b) {
  if (!a.calendar || !b.calendar || a.value == b.value) return false;
  const auto first = interval_of(*a.calendar);
  const auto second = interval_of(*b.calendar);
  if (first && second) return first->before(*second) || second->before(*first);
  return a.calendar->grain == b.calendar->grain;
}

// The time that is directly coordinated with this one, as in "in 1990 or 1995". "Opened in 1990 and
// closed in 1995" does not count, since the text has moved on to the later date.
std::optional<TimeId> alternative_to(const CheckContext& context, TimeId id) {
  const auto is_listed = [&](TimeId second) {
    const auto joint = context.between(second - 1, second);
    return joint && !context.time(second).range_start &&
           reads_as(context.parse_of(second), *joint, ",? and|or again? in|on?");
  };
  if (is_listed(id)) return id - 1;
  return is_listed(id + 1) ? std::optional(id + 1) : std::nullopt;
}

std::optional<TimeId> rival_of(const CheckContext& context, const Then& then) {
  const Antecedent& best = *then.antecedent;
  const Parse& parse = context.parse(then.place.sentence);
  const TokenId at = then.place.token;
  // "Since then" means the last time mentioned, and "the then mayor" takes its time from its own
  // clause, so neither is ambiguous.
  const bool adverb = at == 0 || is_any(parse.folded(at - 1), "until|till|by|before|from|back") ||
                      is_any(parse.folded(at + 1), ".|,|;");
  if (!adverb || parse.folded(at - 1) == "since" ||
      context.time(*best.time).sentence + 1 < then.place.sentence)
    return std::nullopt;
  if (const auto other = alternative_to(context, *best.time)) return other;
  if (!then.rival || !then.rival->time || then.rival->probability < kEvenOdds * best.probability ||
      then.rival->probability + best.probability < kBothTogether) {
    return std::nullopt;
  }
  const TimeId rival = *then.rival->time;
  const bool one_range =
      context.time(rival).range_start == best.time || context.time(*best.time).range_start == rival;
  return one_range || context.time(rival).sentence != context.time(*best.time).sentence
             ? std::nullopt
             : std::optional(rival);
}

void run(const CheckContext& context, SentenceId sentence, Findings& findings) {
  const auto is_ambiguous = [&](const Then& then) {
    if (!then.antecedent || !then.antecedent->time) return false;
    const auto rival = rival_of(context, then);
    return rival && differ(context.time(*then.antecedent->time), context.time(*rival));
  };
  for (const Then& each : in_sentence(context.analysis().thens, sentence)) {
    const std::optional<Then> read = confirmed_by_reader(context, each, is_ambiguous);
    if (!read) continue;
    const Then& then = *read;
    const auto rival = rival_of(context, then);
    const auto [first, second] = std::minmax(*then.antecedent->time, *rival);
    Diagnostic& found =
        findings.add(then.range, fmt::format(R"("Then" could mean "{}" or "{}".)",
                                             context.prose(first), context.prose(second)));
    const Parse& parse = context.parse(then.place.sentence);
    const bool follows_preposition =
        is_any(parse.folded(then.place.token - 1), "since|until|till|by|before|from");
    for (const TimeId id : {first, second}) {
      found.related.push_back({context.time(id).range, "It could mean this."});
      if (follows_preposition && context.time(id).meaning().form == Meaning::Form::kFields) {
        found.fixes.push_back(change_to(then.range, std::string(context.prose(id))));
      }
    }
    drop_lone_fix(found);
  }
}

}  // namespace

const Check kAmbiguousThen{
    .name = "ambiguous-then",
    .severity = Severity::kHint,
    .what = R"(Finds a "then" that fits two different times about equally.)",
    .why = "The writer knows which is meant, and the reader may take the other.",
    .flagged = "The vote is on 3 May or 10 June. Send your comments by «then».",
    .accepted = "The vote is on 3 May. Send your comments by then.",
    .run = run,
};

}  // namespace thence::checks
