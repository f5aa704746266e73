// An index of the events that the text dates, by their words and their participants. Phrases such
// as "six weeks after the decisions are sent" and "after thirty years at the mill" look up their
// dates here, anywhere in the document.
#pragma once

#include <vector>

#include "chronology/fact_graph.h"

namespace thence {

// A dated occurrence, or a line or row that gives a time and a label.
struct IndexedEvent {
  PlacedPoint start;
  const Occurrence* occurrence = nullptr;  // Null for a row.
  SentenceRange sentences;                 // More than one only for the cells of a row.
  std::optional<PlacedPoint> end;          // Only for a row that gives an end.
};

// The base form of a noun, a verb or an adjective, as in Occurrence. 0 for any other word.
std::uint32_t lemma_at(const Parse&, TokenId);

// The sorted lemmas of a clause and its subject, or of a noun phrase, without those in `left_out`.
std::vector<std::uint32_t> words_of(const FactGraph&, SentenceId, const Occurrence&,
                                    TokenRange left_out = {});
std::vector<std::uint32_t> words_of(const FactGraph&, const IndexedEvent&);

// Whether the point's own sentence gives it a date, an age or a step.
bool has_time(const SentenceFacts&, Point);

class DatedEventIndex {
 public:
  explicit DatedEventIndex(const FactGraph&);

  // Each appends the few matching events that lie nearest to the sentence.
  void find_word(std::uint32_t lemma, SentenceId, std::vector<const IndexedEvent*>&) const;
  void find_entity(EntityId, SentenceId, std::vector<const IndexedEvent*>&) const;
  void find_alike(const Occurrence&, SentenceId, std::vector<const IndexedEvent*>&) const;

  bool names_year_in(std::int64_t first, std::int64_t last) const;

 private:
  void add_occurrences(const FactGraph&, SentenceId);
  void add_row(const FactGraph&, SentenceId);
  void add_titled_range(const FactGraph&, SentenceId);
  void find(std::uint64_t key, SentenceId, std::vector<const IndexedEvent*>&) const;

  std::vector<IndexedEvent> events_;  // In reading order.
  // Sorted pairs of key and event index.
  std::vector<std::pair<std::uint64_t, std::uint32_t>> listed_;
  std::vector<int> years_;  // Every year that is written, sorted.
};

// Links the event that a step or an age counts from, or ends at, to a dated mention of the same
// event elsewhere in the text.
void place_anaphoric_events(FactGraph&, const DatedEventIndex&);

// Guesses the start, and if need be the end, of each length whose sentence gives neither.
void place_unanchored_lengths(FactGraph&, const DatedEventIndex&);

}  // namespace thence
