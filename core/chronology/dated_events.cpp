#include "chronology/dated_events.h"

#include <algorithm>
#include <bit>

#include "base/words.h"
#include "facts/verb_class.h"
#include "syntax/nouns.h"
#include "syntax/verbs.h"

namespace thence {
namespace {

using Key = NoteKey::Kind;

// A lookup returns at most this many events on each side of the sentence, so that a common word
// costs no more than a rare one.
constexpr std::uint32_t kNearest = 8;

// The most sentences that are read as one row of a table.
constexpr SentenceId kLongestRow = 12;

bool is_in_time(const FactGraph& graph, SentenceId id, TokenId token) {
  for (std::uint32_t index = 0; index < graph.time_count(id); ++index) {
    if (graph.time(id, index).expression->tokens.contains(token)) return true;
  }
  return false;
}

void sort_unique(std::vector<std::uint32_t>& words) {
  std::erase(words, 0);
  std::ranges::sort(words);
  words.erase(std::ranges::unique(words).begin(), words.end());
}

// An infinitive or a participle counts as part of the clause that governs it.
bool is_in_clause(const Parse& parse, TokenId token, ClauseId wanted) {
  std::optional<ClauseId> id = parse.words[token].clause;
  while (id && *id != wanted && !parse.clauses[*id].finite &&
         parse.clauses[*id].type != ClauseType::kGapped)
    id = parse.clauses[*id].parent;
  return id == wanted;
}

bool opens_row(const PlacedSentence& sentence) {
  return sentence.offset == 0 && sentence.block->layout.opens != Layout::Opens::kNothing;
}

}  // namespace

std::uint32_t lemma_at(const Parse& parse, TokenId token) {
  const Pos pos = parse.words[token].pos;
  if (pos == Pos::kVerb) return look_up_verb(parse.folded(token)).lemma;
  if (!is_one_of(pos, {Pos::kNoun, Pos::kPropn, Pos::kAdj})) return 0;
  const Noun noun = look_up_noun(parse.folded(token));
  return noun.verb != 0 ? noun.verb : noun.lemma;
}

std::vector<std::uint32_t> words_of(const FactGraph& graph, SentenceId id,
                                    const Occurrence& occurrence, TokenRange left_out) {
  const Parse& parse = graph.parse(id);
  std::vector<std::uint32_t> words{occurrence.lemma};
  for (TokenId token = 0; token < parse.size(); ++token) {
    const bool is_own = occurrence.clause
                            ? is_in_clause(parse, token, *occurrence.clause)
                            : parse.words[token].clause == parse.words[occurrence.head].clause &&
                                  parse.dominates(occurrence.head, token);
    if ((is_own || token == occurrence.subject) && token != occurrence.word &&
        !left_out.contains(token) && !is_in_time(graph, id, token))
      words.push_back(lemma_at(parse, token));
  }
  sort_unique(words);
  return words;
}

std::vector<std::uint32_t> words_of(const FactGraph& graph, const IndexedEvent& event) {
  if (event.occurrence) return words_of(graph, event.start.sentence, *event.occurrence);
  std::vector<std::uint32_t> words;
  for (SentenceId id = event.sentences.start; id < event.sentences.end; ++id) {
    const Parse& parse = graph.parse(id);
    for (TokenId token = 0; token < parse.size(); ++token) {
      if (is_in_time(graph, id, token)) continue;
      words.push_back(lemma_at(parse, token));
      // In a fragment the tagger cannot tell a noun from a verb, so index the word as both.
      if (words.back() != 0) words.push_back(look_up_verb(parse.folded(token)).lemma);
    }
  }
  sort_unique(words);
  return words;
}

bool has_time(const SentenceFacts& facts, Point point) {
  return facts.date_of(point) || std::ranges::any_of(facts.facts, [&](const Fact& fact) {
           return fact.to == point && fact.modality <= Modality::kPlanned &&
                  is_one_of(fact.kind, {Fact::Kind::kStep, Fact::Kind::kAge});
         });
}

namespace {

// A note's number says where a row's sentences are: how many of them precede its start's sentence,
// and how many there are. It is 0 for an occurrence.
constexpr std::uint32_t kRowSizes = kLongestRow + 1;

void note_by_words(FactGraph& graph, const IndexedEvent& row) {
  const Note note{row.start, row.end,
                  (row.start.sentence - row.sentences.start) * kRowSizes + row.sentences.size()};
  for (const std::uint32_t word : words_of(graph, row)) graph.file({Key::kEventByWord, word}, note);
}

void find(const FactGraph& graph, NoteKey key, std::vector<IndexedEvent>& found) {
  for (const auto& [start, end, row] : graph.notes(key, Lookup::around(kNearest))) {
    const SentenceId first = start.sentence - row / kRowSizes;
    const IndexedEvent event{start,
                             row == 0 ? &graph.occurrence(start) : nullptr,
                             {first, first + (row == 0 ? 1 : row % kRowSizes)},
                             end};
    if (std::ranges::count(found, event) == 0) found.push_back(event);
  }
}

template <typename Use>
void for_each_class(const Occurrence& occurrence, const Use& use) {
  for (std::uint64_t bits = distinctive_classes(occurrence); bits != 0; bits &= bits - 1)
    use(NoteKey{Key::kEventByClass, static_cast<std::uint64_t>(std::countr_zero(bits))});
}

NoteKey year_key(std::int64_t year) { return {Key::kYear, static_cast<std::uint64_t>(year)}; }

void note_occurrences(FactGraph& graph, SentenceId id) {
  const SentenceFacts& facts = graph.facts(id);
  for (OccurrenceId n = 0; n < facts.occurrences.size(); ++n) {
    const Occurrence& occurrence = facts.occurrences[n];
    if (occurrence.modality > Modality::kPlanned || !has_time(facts, Point::start(n))) continue;
    const auto list = [&](NoteKey key) { graph.file(key, {{id, Point::start(n)}}); };
    list({Key::kEventByWord, occurrence.lemma});
    for_each_class(occurrence, list);
    for (const std::optional<TokenId> token : {occurrence.subject, occurrence.object}) {
      if (const std::uint32_t lemma = token ? lemma_at(graph.parse(id), *token) : 0)
        list({Key::kEventByWord, lemma});
      if (const Join* join = graph.join_at(id, token))
        list(graph.key_of(Key::kEventByEntity, join->entity));
    }
  }
}

// Indexes a row of a table, or a list item that starts with a time.
void note_row(FactGraph& graph, SentenceId id) {
  const Passage& passage = graph.passage();
  const auto sentences = passage.sentences();
  const bool is_table = sentences[id].block->kind == BlockKind::kTableCell;
  SentenceId end = id + 1;
  while (is_table && end < std::min(passage.size(), id + kLongestRow) &&
         sentences[end].block->kind == BlockKind::kTableCell && !opens_row(sentences[end]))
    ++end;
  // The most precise time is the row's start, and a second clock time is its end.
  std::optional<TimeId> first;
  std::optional<TimeId> second;
  for (TimeId time = passage.first_time(id); time < passage.first_time(end); ++time) {
    const Time& each = passage.times()[time];
    if (!each.calendar || (!first && each.expression->tokens.start > 0)) continue;
    const Grain grain = each.calendar->grain;
    if (!first || (is_table && grain < Grain::kDay &&
                   passage.times()[*first].calendar->grain >= Grain::kDay)) {
      first = time;
    } else if (!second && grain < Grain::kDay &&
               passage.times()[*first].calendar->grain < Grain::kDay) {
      second = time;
    }
  }
  if (!first || (!is_table && !passage.role(*first).preposition.empty())) return;
  const auto point = [&](TimeId time) {
    const SentenceId sentence = passage.times()[time].sentence;
    return PlacedPoint{sentence, Point::time(time - passage.first_time(sentence))};
  };
  const IndexedEvent row{
      point(*first), nullptr, {id, end}, second ? std::optional(point(*second)) : std::nullopt};
  note_by_words(graph, row);
}

// Indexes a heading and the range under it: "The Harbour Festival", then "3–5 May".
void note_titled_range(FactGraph& graph, SentenceId id) {
  const auto sentences = graph.passage().sentences();
  if (sentences[id - 1].block->kind != BlockKind::kHeading || !graph.time(id, 1).range_start ||
      !graph.time(id, 1).written.day ||
      std::ranges::any_of(graph.parse(id).clauses, &Clause::finite))
    return;
  const IndexedEvent range{
      {id, Point::time(0)}, nullptr, {id - 1, id}, PlacedPoint{id, Point::time(1)}};
  note_by_words(graph, range);
}

}  // namespace

void note_dated_events(FactGraph& graph, SentenceId id) {
  if (opens_row(graph.passage().sentences()[id])) note_row(graph, id);
  if (id > 0 && graph.time_count(id) == 2) note_titled_range(graph, id);
  if (!graph.facts(id).facts.empty() && !graph.is_retracted(id)) note_occurrences(graph, id);
  for (std::uint32_t index = 0; index < graph.time_count(id); ++index) {
    const Time& time = graph.time(id, index);
    if (time.written.year && time.calendar && time.calendar->year)
      graph.file(year_key(*time.calendar->year));
  }
}

bool names_year_in(const FactGraph& graph, std::int64_t first, std::int64_t last) {
  // A vaguer length than this fits so many years that it proves nothing anyway.
  constexpr std::int64_t kMostYears = 200;
  if (last - first > kMostYears) return true;
  for (std::int64_t year = first; year <= last; ++year) {
    if (graph.has_notes(year_key(year))) return true;
  }
  return false;
}

void find_by_word(const FactGraph& graph, std::uint32_t lemma, std::vector<IndexedEvent>& found) {
  find(graph, {Key::kEventByWord, lemma}, found);
}

void find_by_entity(const FactGraph& graph, EntityId id, std::vector<IndexedEvent>& found) {
  find(graph, graph.key_of(Key::kEventByEntity, id), found);
}

void find_alike(const FactGraph& graph, const Occurrence& occurrence,
                std::vector<IndexedEvent>& found) {
  for_each_class(occurrence, [&](NoteKey key) { find(graph, key, found); });
}

}  // namespace thence
