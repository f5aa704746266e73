// The events that the text gives a time, by their words and by who takes part. "Six weeks after the
// decisions are sent" and "after thirty years at the mill" find their dates here, in whichever
// chapter those are told.
#pragma once

#include <vector>

#include "chronology/ledger.h"

namespace thence {

// A dated occurrence, or a line or row that gives a time and a label.
struct DatedEvent {
  PlacedPoint start;
  const Occurrence* occurrence = nullptr;  // Null for a row.
  SentenceRange sentences;                 // More than one only for the cells of a row.
  std::optional<PlacedPoint> end;          // Of a row that gives one.
};

// The base form of a noun, a verb or an adjective, as in Occurrence. 0 for any other word.
std::uint32_t lemma_at(const Parse&, TokenId);

// The sorted lemmas of a clause with its subject, or of a noun's phrase, outside the range.
std::vector<std::uint32_t> words_of(const Ledger&, SentenceId, const Occurrence&,
                                    TokenRange left_out = {});
std::vector<std::uint32_t> words_of(const Ledger&, const DatedEvent&);

// Whether its own sentence gives it a date, an age or a step.
bool has_time(const SentenceFacts&, Point);

class DatedEvents {
 public:
  explicit DatedEvents(const Ledger&);

  // Each adds the few that lie nearest to the sentence.
  void find_word(std::uint32_t lemma, SentenceId, std::vector<const DatedEvent*>&) const;
  void find_entity(EntityId, SentenceId, std::vector<const DatedEvent*>&) const;
  void find_alike(const Occurrence&, SentenceId, std::vector<const DatedEvent*>&) const;

  bool names_year_in(std::int64_t first, std::int64_t last) const;

 private:
  void add_occurrences(const Ledger&, SentenceId);
  void add_row(const Ledger&, SentenceId);
  void add_titled_range(const Ledger&, SentenceId);
  void find(std::uint64_t key, SentenceId, std::vector<const DatedEvent*>&) const;

  std::vector<DatedEvent> events_;                               // In reading order.
  std::vector<std::pair<std::uint64_t, std::uint32_t>> listed_;  // Keys and events, sorted.
  std::vector<int> years_;                                       // Those that are written, sorted.
};

// The dates that the text gives elsewhere to what a step or an age counts from, or lands on.
void place_recalled_ends(Ledger&, const DatedEvents&);

// A length whose start, and perhaps its end, the reader is left to recall.
void place_open_lengths(Ledger&, const DatedEvents&);

}  // namespace thence
