// The state that is shared by the functions which read one sentence's facts: its parse, its times
// and the facts so far, with helpers that find the occurrence which a phrase modifies.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "facts/fact.h"
#include "timex/time_role.h"

namespace thence {

// The occurrence that a phrase modifies. It is a guess where the order of the words allows another.
struct Host {
  OccurrenceId id = 0;
  Basis basis = Basis::kStated;
};

// The probability of a guess that is likely enough for its conflict to be reported as a question.
inline constexpr float kLikely = 0.7F;

struct SentenceState {
  const Parse& parse;
  std::span<const TimeExpression> times;
  const Matrix& vectors;
  std::vector<TimeRole> roles;  // One for each time.
  SentenceFacts result;

  std::uint32_t time_count() const { return static_cast<std::uint32_t>(times.size()); }
  const Occurrence& occurrence(OccurrenceId id) const { return result.occurrences[id]; }
  // The occurrence's clause, or null for a noun.
  const Clause* clause(OccurrenceId) const;
  // The occurrence of the innermost clause that holds the token.
  std::optional<OccurrenceId> clause_around(TokenId) const;
  // The time expression that holds the token.
  std::optional<std::uint32_t> time_at(TokenId) const;
  // Whether the next time ends a range that this one starts.
  bool starts_range(std::uint32_t time) const;
  // Whether that range is the name of one year: "1986/87".
  bool is_split_year(std::uint32_t time) const { return parse.text[times[time].span.end] == '/'; }
  bool is_person(TokenId) const;

  // The occurrence that a phrase of time or length modifies. A preposition may precede the phrase.
  std::optional<Host> host_of(TokenRange phrase) const;
  // The occurrence or time that a connective such as "after" introduces.
  std::optional<Point> complement_of(TokenId connective) const;
  // The time that has been found to date this point.
  std::optional<std::uint32_t> date_of(Point) const;

  // Adds a fact, with the weakest modality of its occurrences. The reference is valid until the
  // next fact is added.
  Fact& add(Fact::Kind, Point from, Point to, Extent gap, TokenRange cue, Basis = Basis::kStated);
  // Adds a step whose length is this time expression.
  Fact& add_step(std::uint32_t time, Point from, Point to, Extent gap, Basis = Basis::kStated);
  // Adds another reading of the last fact.
  Fact& add_alternative(Point from, Point to, Extent gap);
};

// The point at which a state such as "she was 52" holds: its own date, the event after "when" or
// "at the time of", now, or the story's current time.
std::optional<Point> time_of_state(SentenceState&, OccurrenceId);

// Reads a step such as "five years after the fire". Returns whether such a connective follows the
// length.
bool read_step_from_event(SentenceState&, std::uint32_t time);

// Each adds the facts of one kind. `read_dates` must run first, since the others use its dates.
void read_dates(SentenceState&);
void read_lives(SentenceState&);
void read_children(SentenceState&);
void read_ages(SentenceState&);
void read_anniversaries(SentenceState&);
void read_steps(SentenceState&);
void read_lengths(SentenceState&);
void read_order(SentenceState&);
void read_tenses(SentenceState&);

}  // namespace thence
