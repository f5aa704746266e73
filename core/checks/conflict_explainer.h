// Turns a conflict of the chronology into a finding in the writer's own terms. It quotes the dates
// as they are written and names the people. It also adds a related location for each fact and each
// coreference link, and offers the changes that would resolve the conflict.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "checks/check_context.h"
#include "checks/check_findings.h"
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

class ConflictExplainer {
 public:
  ConflictExplainer(const CheckContext& context, const Conflict& conflict)
      : context_(context), conflict_(conflict) {}

  const PlacedFact& main() const { return conflict_.main_fact(); }
  NodeId from() const { return main().constraint.from; }
  NodeId to() const { return main().constraint.to; }
  Range range(const PlacedFact&) const;
  std::string_view words(const PlacedFact&) const;
  // The time expression that gives the main fact's length, such as "ten years".
  std::optional<TimeId> length() const;

  // The time expression that dates a node, directly or through the conflict's other facts.
  std::optional<TimeId> time_at(NodeId) const;
  // A name for the node's time: the words of `time_at`, or else an implied date or the event's
  // word.
  std::string when(NodeId) const;
  // `when`, with its preposition: "in 1990", "on 5 May".
  std::string at(NodeId) const;
  // The name of the person or thing whose birth or death the point is.
  std::string owner_of(PlacedPoint) const;
  bool is_person(PlacedPoint) const;
  // "he" or "she", if the conflict's only guess is who that pronoun refers to. The message then
  // opens with a condition that names the person, so the rest of it can use the pronoun.
  std::optional<std::string_view> guessed_pronoun_for(PlacedPoint) const;

  // The gap between the main fact's two ends that the other facts imply. It is in the given unit,
  // or in the nearest unit that suits its size.
  std::optional<Distance> distance(Grain) const;

  // `message` starts in lower case. Where the conflict rests on guesses, they are put before it as
  // conditions and the finding becomes a question.
  Diagnostic& report(Findings&, Range, std::string_view message) const;

  // Offers a fix for each of the conflict's dates that would fit `gap` if it were moved by
  // `amount`, forward or back.
  void offer_dates(Diagnostic&, int amount, Grain, Extent gap) const;

 private:
  std::optional<TimeId> time_of(PlacedPoint) const;
  std::string event_words(PlacedPoint) const;
  std::string condition_of(const PlacedFact&) const;
  void add_related(Diagnostic&, const PlacedFact&) const;

  const CheckContext& context_;
  const Conflict& conflict_;
};

}  // namespace thence::checks
