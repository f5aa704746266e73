#include "checks/swapped_word.h"

#include <array>
#include <cmath>
#include <limits>

#include "checks/fixes/time_fixes.h"
#include "reader/answers.h"
#include "then/classify.h"

namespace thence::checks {
namespace {

constexpr float kNever = std::numeric_limits<float>::infinity();

// The least log odds of the other word for each outcome.
struct Thresholds {
  float question;  // The encoder's, for a question when there is no reader.
  float warning;
  float ask_reader;  // The encoder's, to ask the reader.
  float confirmed;   // The reader's, for a warning.
  float safe;        // The reader's, for a safe fix.
};

// One row for each value of Support.
constexpr std::array<Thresholds, 5> kThresholds{{
    {kNever, kNever, 2, 6, kNever},
    {7, kNever, 0, 3, 6},
    {4, 7, 0, 3, 5},
    {-kNever, kNever, -kNever, 3, kNever},
    {0, 4, 0, 2, 3},
}};
// The encoder's log odds that a safe fix always needs.
constexpr float kSafeOdds = 7;

}  // namespace

Diagnostic* report_swap(const CheckContext& context, const ThenOrThan& word,
                        GrammarEvidence evidence, std::string message, Findings& findings) {
  const Thresholds& least = kThresholds[static_cast<std::size_t>(evidence)];
  const bool is_then = context.parse(word.place.sentence).folded(word.place.token) == "then";
  const auto odds_of_other = [&](float than) {
    constexpr float kLeast = 1e-7F;
    return (is_then ? 1.0F : -1.0F) * std::log((than + kLeast) / (1 - than + kLeast));
  };
  const float odds = odds_of_other(word.than_probability);
  bool is_question = odds < least.warning;
  bool safe = evidence == GrammarEvidence::kCertain;
  if (Answers* answers = context.passage().answers.get()) {
    if (odds < least.ask_reader) return nullptr;
    const auto than =
        read_than_probability(context.passage(), word.place, *answers, word.than_probability);
    if (!than) answers->mark_finding_blocked(word.place.sentence);
    if (!than) return nullptr;
    // The reader is less sure where a text repeats the mistake, so a weak yes is enough if the
    // grammar and the encoder agree.
    const bool is_likely =
        odds_of_other(*than) > 0 && odds >= least.question &&
        (evidence == GrammarEvidence::kFor || evidence == GrammarEvidence::kCertain);
    is_question = odds_of_other(*than) < least.confirmed;
    if (is_question && !is_likely) return nullptr;
    safe = odds_of_other(*than) >= least.safe;
  } else if (odds < least.question) {
    return nullptr;
  }
  Diagnostic& found = findings.add(context.range(word.place), std::move(message));
  if (is_question) make_question(found);
  found.fixes.push_back(change_word(context, word.place, is_then ? "than" : "then"));
  found.fixes.back().safe = safe && odds >= kSafeOdds;
  return &found;
}

}  // namespace thence::checks
