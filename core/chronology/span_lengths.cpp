// Finds the span that a length measures, where the length's own clause gives no start or end.
#include <algorithm>

#include "base/words.h"
#include "chronology/event_spans.h"
#include "chronology/gap_limits.h"
#include "chronology/story_anchoring.h"
#include "facts/occurrences.h"
#include "facts/verb_class.h"
#include "syntax/nouns.h"

namespace thence {
namespace {

// With more candidate spans than this, one of them would fit any length.
constexpr std::size_t kMostEventSpans = 6;

struct Length {
  SentenceId sentence = 0;
  const Fact& fact;
  const Occurrence* measured = nullptr;  // Null for "after ten years" and "those ten years".
};

bool has_same_subject(const FactGraph& graph, PlacedPoint host, Place word) {
  const Occurrence& occurrence = graph.occurrence(host);
  const TokenId other =
      occurrence.clause ? occurrence.subject.value_or(occurrence.head) : occurrence.head;
  if (Place{host.sentence, other} == word) return true;
  const Join* a = graph.join_at({host.sentence, other});
  const Join* b = graph.join_at(word);
  return (a && b && a->entity == b->entity) ||
         graph.parse(host.sentence).folded(other) == graph.parse(word.sentence).folded(word.token);
}

// Whether the length's wording refers to this span, which ends in the same or a neighbouring
// sentence.
bool points_to(const FactGraph& graph, const Length& length, const EventSpan& event_span) {
  const SentenceId id = length.sentence;
  const SentenceId end = event_span.end.sentence;
  const Parse& parse = graph.parse(id);
  const TokenId cue = length.fact.cue.start;
  if (is_one_of(parse.folded(cue - 1), {"after", "("})) {
    return end == id && !event_span.is_range &&
           parse.words[cue].clause == parse.words[graph.occurrence(event_span.host).head].clause;
  }
  if (!graph.in_one_paragraph(end, id)) return false;
  const Occurrence* measured = length.measured;
  if (!measured)
    return end < id &&
           is_one_of(parse.folded(cue - (parse.words[cue].pos != Pos::kDet)), {"those", "these"});
  if (!measured->clause) {
    const bool known =
        measured->subject || is_one_of(parse.folded(cue - 1), {"the", "this", "that"});
    return end < id && known && look_up_noun(parse.folded(measured->head)).lasts;
  }
  if (!measured->subject) return false;
  const Place subject{id, *measured->subject};
  if (!is_in(VerbClass::kLasting, *measured)) {
    // "He stayed for eight years" measures the span whose start comes before it and whose end after
    // it.
    const bool after_start =
        event_span.start.sentence < id || graph.occurrence(event_span.start).word < measured->word;
    return !event_span.is_range && end == id && after_start && !measured->object &&
           graph.occurrence(event_span.host).word > measured->word &&
           has_same_subject(graph, event_span.host, subject);
  }
  // "We left on 2 May and arrived on 9 May. The voyage took a week."
  const bool sums_up = event_span.start.sentence < id && !event_span.is_range &&
                       parse.folded(subject.token - 1) == "the";
  const bool is_pronoun = parse.words[subject.token].pos == Pos::kPron;
  return sums_up || (is_pronoun && end != id) ||
         has_same_subject(graph, event_span.host, subject) ||
         (end > id && graph.parse(end).folded(0) == "it");
}

// Whether the length may measure this span of the same person or thing, anywhere in the text. "Her
// reign" may measure "was queen from 1837 to 1901", and "taught for ten years" may measure "taught
// from 1950 to 1960".
bool may_be_of(const FactGraph& graph, const Length& length, const EventSpan& event_span) {
  const Parse& parse = graph.parse(length.sentence);
  const Occurrence& host = graph.occurrence(event_span.host);
  const Occurrence* measured = length.measured;
  if (measured->lemma == host.lemma)
    return measured->word == measured->head && !measured->object == !host.object;
  const Occurrence* noun = measured;
  if (measured->clause && measured->subject && is_in(VerbClass::kLasting, *measured)) {
    const auto id = graph.facts(length.sentence).occurrence_at(*measured->subject);
    if (id) noun = &graph.facts(length.sentence).occurrences[*id];
  }
  const bool is_office =
      host.word != host.head || graph.parse(event_span.host.sentence).folded(host.word + 1) == "as";
  return !noun->clause && event_span.is_range &&
         (noun->lemma == host.lemma ||
          (is_office && look_up_noun(parse.folded(noun->head)).field == NounField::kTime));
}

// Whose length it is: the subject or, for "her reign lasted", the subject's possessor.
const Join* holder_of(const FactGraph& graph, const Length& length) {
  const Parse& parse = graph.parse(length.sentence);
  auto token = length.measured->clause ? length.measured->subject : theme_of(*length.measured);
  if (token && length.measured->clause && is_in(VerbClass::kLasting, *length.measured))
    token = parse.child(*token, Relation::kNmodPoss).value_or(*token);
  return graph.join_at(length.sentence, token);
}

void add_readings(FactGraph& graph, const Length& length, std::span<const EventSpan> event_spans,
                  Confidence confidence) {
  const std::span<const Fact> facts = graph.facts(length.sentence).facts;
  const auto first = static_cast<std::size_t>(&length.fact - facts.data());
  for (const EventSpan& event_span : event_spans) {
    for (std::size_t n = first; n == first || (n < facts.size() && facts[n].is_alternative); ++n) {
      const Extent gap = within_one_cycle(graph, event_span.start, event_span.end, facts[n].gap);
      n == first && &event_span == event_spans.data()
          ? graph.add(event_span.start, event_span.end, gap, confidence)
          : graph.add_alternative(event_span.start, event_span.end, gap);
    }
  }
}

// "It was their first title in 30 years. They last won in 1994."
void place_since_last(FactGraph& graph, SentenceId id, const Fact& fact, Confidence confidence) {
  for (SentenceId other = id; other < std::min(id + 2, graph.passage().size()); ++other) {
    const SentenceFacts& facts = graph.facts(other);
    for (OccurrenceId n = 0; n < facts.occurrences.size(); ++n) {
      const PlacedPoint event{other, Point::start(n)};
      if (graph.parse(other).folded(facts.occurrences[n].word - 1) == "last" &&
          graph.date_of(event))
        return graph.add(event, {id, fact.to}, fact.gap, confidence);
    }
  }
}

}  // namespace

void place_length_on_span(FactGraph& graph, SentenceId id, const Fact& fact,
                          Confidence confidence) {
  if (fact.to.kind != Point::Kind::kStory) return place_since_last(graph, id, fact, confidence);
  const SentenceFacts& facts = graph.facts(id);
  const auto measured =
      fact.cue.contains(fact.from.index) ? std::nullopt : facts.occurrence_at(fact.from.index);
  const Length length{id, fact, measured ? &facts.occurrences[*measured] : nullptr};
  const std::vector<EventSpan> near = spans_ending_in(graph, {id - (id > 0), id + 2});
  std::vector<EventSpan> found;
  const auto take = [&](const auto& test) {
    std::ranges::copy_if(near, std::back_inserter(found), test);
    return !found.empty();
  };
  if (take([&](const EventSpan& each) { return points_to(graph, length, each); })) {
    const bool is_far = found.front().start.sentence + kEventSpanReach < found.front().end.sentence;
    return add_readings(graph, length, found,
                        confidence * (is_far ? Confidence::guess(0.6F) : Confidence{}));
  }
  // If a sentence states an end and gives a length, the length most likely measures what has ended.
  if (take([&](const EventSpan& each) {
        return each.end.sentence == id && !each.is_range &&
               each.start.sentence + kEventSpanReach >= id;
      }))
    return add_readings(graph, length, found, confidence * Confidence::guess(0.7F));
  place_time_spent(graph, id, fact, confidence);
  const Join* holder = length.measured ? holder_of(graph, length) : nullptr;
  constexpr std::uint32_t kMostOfOneHolder = 8 * kMostEventSpans;
  const std::vector<EventSpan> own =
      holder ? spans_of(graph, holder->entity, kMostOfOneHolder + 1) : std::vector<EventSpan>();
  if (own.size() <= kMostOfOneHolder) {
    std::ranges::copy_if(own, std::back_inserter(found), [&](const EventSpan& each) {
      return each.end.sentence != id && may_be_of(graph, length, each);
    });
  }
  if (found.empty()) {
    const auto index = static_cast<std::uint32_t>(&fact - facts.facts.data());
    graph.file({NoteKey::Kind::kUnanchoredLength}, {.first = {id}, .number = index});
  } else if (found.size() <= kMostEventSpans) {
    add_readings(graph, length, found, confidence * Confidence::guess(0.6F * holder->probability));
  }
}

}  // namespace thence
