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

  friend bool operator==(const IndexedEvent&, const IndexedEvent&) = default;
};

// The base form of a noun, a verb or an adjective, as in Occurrence. 0 for any other word.
std::uint32_t lemma_at(const Parse&, TokenId);

// The sorted lemmas of a clause and its subject, or of a noun phrase, without those in `left_out`.
std::vector<std::uint32_t> words_of(const FactGraph&, SentenceId, const Occurrence&,
                                    TokenRange left_out = {});
std::vector<std::uint32_t> words_of(const FactGraph&, const IndexedEvent&);

// Whether the point's own sentence gives it a date, an age or a step.
bool has_time(const SentenceFacts&, Point);

// Adds the sentence's events to the index, which later stages may read.
void note_dated_events(FactGraph&, SentenceId);

// Each appends the few matching events that lie nearest to the visited sentence, unless they are in
// the list already.
void find_by_word(const FactGraph&, std::uint32_t lemma, std::vector<IndexedEvent>&);
void find_by_entity(const FactGraph&, EntityId, std::vector<IndexedEvent>&);
void find_alike(const FactGraph&, const Occurrence&, std::vector<IndexedEvent>&);

// Whether any of these years is written anywhere in the text.
bool names_year_in(const FactGraph&, std::int64_t first, std::int64_t last);

}  // namespace thence
