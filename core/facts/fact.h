// What one sentence states about time. A birth, an age, a length, a step ("five years later"), an
// order and a tense all have the same form: two points lie a certain distance apart. Facts depend
// on the sentence's text alone, so they are cached with it. The chronology decides which points of
// different sentences are the same.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "base/basis.h"
#include "calendar/extent.h"
#include "facts/mention.h"
#include "syntax/placed_sentence.h"

namespace thence {

// How far the writer commits to a clause, from most to least.
enum class Modality : std::uint8_t { kAsserted, kReported, kPlanned, kSupposed, kDenied };

using OccurrenceId = std::uint32_t;

// Something that happens or holds: a clause, or a noun such as "the fire".
struct Occurrence {
  TokenId head = 0;  // The clause's predicate, or the noun.
  TokenId word = 0;  // The clause's verb, or the noun.
  // The hash of the base form. A noun that is made from a verb has the verb's: "death" and "died".
  std::uint32_t lemma = 0;
  std::optional<ClauseId> clause;  // None for a noun.
  // Also set where the subject is shared with another clause, or is a noun's possessor.
  std::optional<TokenId> subject;
  std::optional<TokenId> object;  // Also "the mill" of "the closure of the mill".
  Modality modality = Modality::kAsserted;
  std::uint64_t classes = 0;  // A bit set, which verb_class.h reads.
};

// Used in place of a token where a line of a record names nobody: "Born: 3 May 1920".
inline constexpr TokenId kRecord = kMaxSentenceTokens;

struct Point {
  enum class Kind : std::uint8_t {
    kStart,  // Of an occurrence.
    kEnd,
    kTime,   // The moment that a time expression names.
    kBirth,  // Of the person, or the founding of the thing, that a token refers to.
    kDeath,
    kNow,  // The time of writing.
    // An earlier moment of the story, which the word at this token ("later") counts from.
    kStory,
  };

  Kind kind = Kind::kNow;
  std::uint32_t index = 0;  // An occurrence, a time expression or a token, depending on `kind`.

  static constexpr Point start(OccurrenceId id) { return {Kind::kStart, id}; }
  static constexpr Point end(OccurrenceId id) { return {Kind::kEnd, id}; }
  static constexpr Point time(std::uint32_t index) { return {Kind::kTime, index}; }
  static constexpr Point birth(TokenId token) { return {Kind::kBirth, token}; }
  static constexpr Point death(TokenId token) { return {Kind::kDeath, token}; }
  static constexpr Point story(TokenId token) { return {Kind::kStory, token}; }
  static constexpr Point now() { return {}; }
  friend constexpr auto operator<=>(const Point&, const Point&) = default;
};

// `to` lies `gap` after `from`.
struct Fact {
  // The solver adds facts in this order. The last kind in a conflict decides which check reports
  // it.
  enum class Kind : std::uint8_t {
    kTime,       // A time expression, or the time of writing, lies on the calendar.
    kDate,       // An occurrence happens at, before or after a time.
    kMilestone,  // An occurrence or a time is a birth, a death or a founding.
    kJoin,       // A mention refers to a person or a thing.
    kSame,       // Two mentions are of one event.
    kLife,       // A deed lies within its doer's life.
    kOrder,
    kSpan,  // An end does not come before its start.
    kLength,
    kStep,
    kAge,  // Or an anniversary, or the gap between two ages.
    kTense,

  };

  Kind kind = Kind::kDate;
  Point from;
  Point to;
  Extent gap;      // Hedges, rounding and inclusive counts widen it.
  TokenRange cue;  // The words that state it.
  Modality modality = Modality::kAsserted;
  Basis basis = Basis::kStated;
  // It is another reading of the fact before it. The text is wrong only if no reading fits.
  bool is_alternative = false;
  // The time expression that gives a length or a step.
  std::optional<std::uint32_t> length;
  // The number of years in an age, and its tokens. The range is empty for "in her forties".
  int years = 0;
  TokenRange numeral;
  float probability = 1;  // That the fact is right, if it is a guess.
};

struct SentenceFacts {
  std::vector<Mention> mentions;
  std::vector<Occurrence> occurrences;  // In the order of their heads.
  std::vector<Fact> facts;
  std::vector<std::uint32_t> times_called_wrong;
  bool retracts = false;  // The sentence says that the one before it is wrong.

  // The mention that holds this token.
  const Mention* mention_at(TokenId) const;
  // The occurrence that this token heads.
  std::optional<OccurrenceId> occurrence_at(TokenId) const;
  // The time expression that dates this point. Of several, the last.
  std::optional<std::uint32_t> date_of(Point) const;
};

// Gives the facts of each sentence of a document.
using FactsOf = std::function<const SentenceFacts&(SentenceId)>;

}  // namespace thence
