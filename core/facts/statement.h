// One sentence while its facts are read: its parse and times, and ways from a phrase to the
// occurrence that it is said of.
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

// The probability of a guess that is worth a question.
inline constexpr float kLikely = 0.7F;

struct Statement {
  const Parse& parse;
  std::span<const TimeExpression> times;
  const Matrix& vectors;
  std::vector<TimeRole> roles;  // One for each time.
  SentenceFacts result;

  std::uint32_t time_count() const { return static_cast<std::uint32_t>(times.size()); }
  const Occurrence& occurrence(OccurrenceId id) const { return result.occurrences[id]; }
  // Null for a noun.
  const Clause* clause(OccurrenceId) const;
  // That of the innermost clause which holds the token.
  std::optional<OccurrenceId> clause_around(TokenId) const;
  // The time expression that holds the token.
  std::optional<std::uint32_t> time_at(TokenId) const;
  // Whether the next time ends a range that this one starts.
  bool starts_range(std::uint32_t time) const;
  // Whether that range is the name of one year: "1986/87".
  bool is_split_year(std::uint32_t time) const { return parse.text[times[time].span.end] == '/'; }
  bool is_person(TokenId) const;

  // What a phrase that says when or how long is said of. It may have a preposition before it.
  std::optional<Host> host_of(TokenRange phrase) const;
  // The occurrence or time that a connective such as "after" brings in.
  std::optional<Point> complement_of(TokenId connective) const;
  // The time that has been found to date this point.
  std::optional<std::uint32_t> date_of(Point) const;

  // It takes the weakest modality of its occurrences. The result is valid until the next call.
  Fact& add(Fact::Kind, Point from, Point to, Extent gap, TokenRange cue, Basis = Basis::kStated);
  // One whose length is this time expression.
  Fact& add_step(std::uint32_t time, Point from, Point to, Extent gap, Basis = Basis::kStated);
  // Another reading of the last fact.
  Fact& add_alternative(Point from, Point to, Extent gap);
};

// When "she was 52" holds: at its own date, at what "when" or "at the time of" brings in, now, or
// where the story stands.
std::optional<Point> time_of_state(Statement&, OccurrenceId);

// "Five years after the fire". Returns whether the length stands before such a connective.
bool read_step_from_event(Statement&, std::uint32_t time);

// Each adds the facts of one kind. The later ones read the dates that the first has found.
void read_dates(Statement&);
void read_lives(Statement&);
void read_children(Statement&);
void read_ages(Statement&);
void read_anniversaries(Statement&);
void read_steps(Statement&);
void read_lengths(Statement&);
void read_order(Statement&);
void read_tenses(Statement&);

}  // namespace thence
