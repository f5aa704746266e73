#include "chronology/dated_events.h"

#include <algorithm>
#include <bit>

#include "base/words.h"
#include "facts/verb_class.h"
#include "syntax/nouns.h"
#include "syntax/verbs.h"

namespace thence {
namespace {

// A lookup returns at most this many events on each side of the sentence, so that a common word
// costs no more than a rare one.
constexpr std::ptrdiff_t kNearest = 8;

// The most sentences that are read as one row of a table.
constexpr SentenceId kLongestRow = 12;

constexpr std::uint64_t entity_key(EntityId id) { return std::uint64_t{1} << 32 | id; }
constexpr std::uint64_t class_key(int bit) { return std::uint64_t{2} << 32 | bit; }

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

DatedEventIndex::DatedEventIndex(const FactGraph& graph) {
  for (SentenceId id = 0; id < graph.passage().size(); ++id) {
    if (opens_row(graph.passage().sentences()[id])) add_row(graph, id);
    if (id > 0 && graph.time_count(id) == 2) add_titled_range(graph, id);
    if (!graph.facts(id).facts.empty() && !graph.is_retracted(id)) add_occurrences(graph, id);
  }
  for (const Time& time : graph.passage().times()) {
    if (time.written.year && time.calendar && time.calendar->year)
      years_.push_back(*time.calendar->year);
  }
  std::ranges::sort(years_);
  std::ranges::sort(listed_);
  listed_.erase(std::ranges::unique(listed_).begin(), listed_.end());
}

void DatedEventIndex::add_occurrences(const FactGraph& graph, SentenceId id) {
  const SentenceFacts& facts = graph.facts(id);
  for (OccurrenceId n = 0; n < facts.occurrences.size(); ++n) {
    const Occurrence& occurrence = facts.occurrences[n];
    if (occurrence.modality > Modality::kPlanned || !has_time(facts, Point::start(n))) continue;
    const auto list = [&](std::uint64_t key) { listed_.emplace_back(key, events_.size()); };
    list(occurrence.lemma);
    for (std::uint64_t bits = distinctive_classes(occurrence); bits != 0; bits &= bits - 1)
      list(class_key(std::countr_zero(bits)));
    for (const std::optional<TokenId> token : {occurrence.subject, occurrence.object}) {
      if (const std::uint32_t lemma = token ? lemma_at(graph.parse(id), *token) : 0) list(lemma);
      if (const Join* join = graph.join_at(id, token)) list(entity_key(join->entity));
    }
    events_.push_back({{id, Point::start(n)}, &occurrence, {id, id + 1}});
  }
}

// Indexes a row of a table, or a list item that starts with a time.
void DatedEventIndex::add_row(const FactGraph& graph, SentenceId id) {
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
  for (const std::uint32_t word : words_of(graph, row)) listed_.emplace_back(word, events_.size());
  events_.push_back(row);
}

// Indexes a heading and the range under it: "The Harbour Festival", then "3–5 May".
void DatedEventIndex::add_titled_range(const FactGraph& graph, SentenceId id) {
  const auto sentences = graph.passage().sentences();
  if (sentences[id - 1].block->kind != BlockKind::kHeading || !graph.time(id, 1).range_start ||
      !graph.time(id, 1).written.day ||
      std::ranges::any_of(graph.parse(id).clauses, &Clause::finite))
    return;
  const IndexedEvent range{
      {id, Point::time(0)}, nullptr, {id - 1, id}, PlacedPoint{id, Point::time(1)}};
  for (const std::uint32_t word : words_of(graph, range))
    listed_.emplace_back(word, events_.size());
  events_.push_back(range);
}

void DatedEventIndex::find(std::uint64_t key, SentenceId id,
                           std::vector<const IndexedEvent*>& found) const {
  const auto all =
      std::ranges::equal_range(listed_, key, {}, &decltype(listed_)::value_type::first);
  const auto at = std::ranges::partition_point(
      all, [&](const auto& each) { return events_[each.second].sentences.start < id; });
  for (auto each = at - std::min(kNearest, at - all.begin());
       each != at + std::min(kNearest, all.end() - at); ++each) {
    const IndexedEvent* event = &events_[each->second];
    if (std::ranges::count(found, event) == 0) found.push_back(event);
  }
}

bool DatedEventIndex::names_year_in(std::int64_t first, std::int64_t last) const {
  const auto found = std::ranges::lower_bound(years_, first);
  return found != years_.end() && *found <= last;
}

void DatedEventIndex::find_word(std::uint32_t lemma, SentenceId id,
                                std::vector<const IndexedEvent*>& found) const {
  find(lemma, id, found);
}

void DatedEventIndex::find_entity(EntityId entity, SentenceId id,
                                  std::vector<const IndexedEvent*>& found) const {
  find(entity_key(entity), id, found);
}

void DatedEventIndex::find_alike(const Occurrence& occurrence, SentenceId id,
                                 std::vector<const IndexedEvent*>& found) const {
  for (std::uint64_t bits = distinctive_classes(occurrence); bits != 0; bits &= bits - 1)
    find(class_key(std::countr_zero(bits)), id, found);
}

}  // namespace thence
