// Puts a conflict of the chronology into the writer's terms: the dates as they are written, the
// people by name, a related place for each fact and each join, and the changes that would end it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "checks/draft.h"
#include "checks/findings.h"
#include "chronology/conflict.h"

namespace thence::checks {

// A gap in whole units, which is negative if it runs backwards.
struct Distance {
  Grain unit = Grain::kYear;
  int least = 0;
  int most = 0;
  bool rounded = false;

  // "7 years", "about 3 months", "4 or 5 years".
  std::string words() const;
};

std::string capitalised(std::string);

class Chain {
 public:
  Chain(const Draft& draft, const Conflict& conflict) : draft_(draft), conflict_(conflict) {}

  const PlacedFact& main() const { return conflict_.main_fact(); }
  NodeId from() const { return main().constraint.from; }
  NodeId to() const { return main().constraint.to; }
  Range range(const PlacedFact&) const;
  std::string_view words(const PlacedFact&) const;
  // The expression that gives the main fact's length.
  std::optional<TimeId> length() const;

  // The time expression that the chain makes one moment with a node.
  std::optional<TimeId> time_at(NodeId) const;
  // That expression, or else the date or the event that the node stands for.
  std::string when(NodeId) const;
  // The same after "in" or "on".
  std::string at(NodeId) const;
  // Whose birth or death this is.
  std::string owner_of(PlacedPoint) const;
  bool is_person(PlacedPoint) const;
  // "He" or "she", if the only guess is who that pronoun is, so that the condition names them.
  std::optional<std::string_view> guessed_pronoun_for(PlacedPoint) const;

  // What the other facts make of the main one's gap: in this unit, or in the nearest that suits.
  std::optional<Distance> distance(Grain) const;

  // `message` starts in lower case. Where the conflict rests on guesses, they are put before it as
  // conditions and the finding becomes a question.
  Diagnostic& report(Findings&, Range, std::string_view message) const;

  // Offers each date of the chain, moved by `amount` one way or the other, that then fits `gap`.
  void offer_dates(Diagnostic&, int amount, Grain, Extent gap) const;

 private:
  std::optional<TimeId> time_of(PlacedPoint) const;
  std::string event_words(PlacedPoint) const;
  std::string condition_of(const PlacedFact&) const;
  void add_related(Diagnostic&, const PlacedFact&) const;

  const Draft& draft_;
  const Conflict& conflict_;
};

}  // namespace thence::checks
