#include "chronology/event_spans.h"

#include <algorithm>
#include <ranges>

#include "base/words.h"
#include "chronology/gap_limits.h"
#include "facts/modality.h"
#include "facts/verb_class.h"
#include "text/token_patterns.h"

namespace thence {
namespace {

// True for "work began in May and ended in June", but not for "work began in May and the strike
// ended in June".
bool is_about_the_same(const FactGraph& graph, PlacedPoint first, PlacedPoint second) {
  const Occurrence& a = graph.occurrence(first);
  const Occurrence& b = graph.occurrence(second);
  const Parse& one = graph.parse(first.sentence);
  const Parse& two = graph.parse(second.sentence);
  // The lines of a form: "Start date: …", "End date: …".
  const auto is_label = [](const Parse& parse, const Occurrence& each) {
    return !each.clause && !each.subject && !each.object &&
           !parse.child(each.head, Relation::kDet) &&
           is_any(parse.folded(each.head + 1), ":|is|-|in|out");
  };
  if (!a.clause || !b.clause) return is_label(one, a) && is_label(two, b);
  if (!a.subject || !b.subject || two.clauses[*b.clause].aspect != Aspect::kNone) return false;
  // If the second verb has a different object, it is about something else.
  if (b.object && two.words[*b.object].pos != Pos::kPron &&
      !(a.object && one.folded(*a.object) == two.folded(*b.object)) && b.word + 1 != *b.object)
    return false;
  if (first.sentence == second.sentence && a.subject == b.subject) return true;
  if (!is_main_line(one, *a.clause) ||
      (!is_main_line(two, *b.clause) && two.clauses[*b.clause].type != ClauseType::kAdverbial))
    return false;
  const Join* x = graph.join_at({first.sentence, *a.subject});
  const Join* y = graph.join_at({second.sentence, *b.subject});
  if (x && y)
    return x->entity == y->entity &&
           (y->basis != Basis::kGuessed || first.sentence + kEventSpanReach >= second.sentence);
  return two.words[*b.subject].pos == Pos::kPron &&
         (one.clauses.size() == 1 || one.folded(*a.subject) == two.folded(*b.subject));
}

bool is_dated_and_real(const FactGraph& graph, PlacedPoint point) {
  return graph.occurrence(point).modality <= Modality::kPlanned && graph.date_of(point) != nullptr;
}

// A span's host is its start if it is a range, and otherwise its end.
void add_event_span(FactGraph& graph, const EventSpan& event_span) {
  const Note note{event_span.start, event_span.end, event_span.is_range};
  const Occurrence& host = graph.occurrence(event_span.host);
  for (const std::optional<TokenId> token : {host.subject, host.object}) {
    if (const Join* join = graph.join_at(event_span.host.sentence, token))
      graph.file(graph.key_of(NoteKey::Kind::kSpanOf, join->entity), note);
  }
  graph.file(graph.sentence_key(NoteKey::Kind::kSpanEndingIn, event_span.end.sentence), note);
}

void append_spans(std::span<const Note> notes, std::vector<EventSpan>& spans) {
  for (const auto& [start, end, is_range] : notes)
    spans.push_back({start, *end, is_range != 0 ? start : *end, is_range != 0});
}

// Orders the two if the second ends or presupposes the first, and returns whether it does.
bool place_succession(FactGraph& graph, PlacedPoint first, PlacedPoint second) {
  const Occurrence& closer = graph.occurrence(second);
  const Parse& parse = graph.parse(second.sentence);
  const Succession succession = succession_of(graph.occurrence(first), closer);
  if (succession == Succession::kNone || graph.date_of(first) == graph.date_of(second) ||
      !is_about_the_same(graph, first, second))
    return false;
  // Words such as "also", "again" and "first" imply that there was more than one such event.
  if (closer.clause && find_any(parse, parse.clauses[*closer.clause].extent,
                                "also|again|already|first|originally|twice"))
    return true;
  const bool is_near = first.sentence + kEventSpanReach >= second.sentence &&
                       (!closer.clause || graph.in_one_paragraph(first.sentence, second.sentence));
  if (succession == Succession::kSpan) add_event_span(graph, {first, second, second});
  // An order that the sentence states has its own fact already.
  const bool is_stated =
      std::ranges::any_of(graph.facts(second.sentence).facts, [&](const Fact& fact) {
        return fact.kind == Fact::Kind::kOrder &&
               (fact.from == second.point || fact.to == second.point);
      });
  if (is_stated && is_near) return true;
  graph.begin_statement(succession == Succession::kSpan ? Fact::Kind::kSpan : Fact::Kind::kOrder,
                        second.sentence, {closer.word, closer.word + 1});
  graph.add(first, second, within_one_cycle(graph, first, second, kNotEarlier),
            is_near ? Confidence{Basis::kDerived} : Confidence::guess(0.6F));
  return true;
}

// Whether the occurrence is dated, and of a class that may follow or be followed by another.
bool may_be_stage(const FactGraph& graph, PlacedPoint point) {
  return graph.occurrence(point).classes != 0 && is_dated_and_real(graph, point);
}

// The key of the history of the occurrence's subject, if that is a thing.
std::optional<NoteKey> history_key(const FactGraph& graph, PlacedPoint point) {
  const Join* join = graph.join_at(point.sentence, graph.occurrence(point).subject);
  if (!join || graph.is_person(join->entity)) return std::nullopt;
  return graph.key_of(NoteKey::Kind::kHistory, join->entity);
}

// Looks for an earlier stage of the occurrence just before it. If its subject is a thing, also
// looks through that thing's whole history, since a thing is built or launched only once.
void place_successions(FactGraph& graph, PlacedPoint second) {
  constexpr std::uint32_t kMostTried = 24;
  std::uint32_t tried = 0;
  for (SentenceId id = second.sentence + 1;
       id-- > second.sentence - std::min(second.sentence, kEventSpanReach);) {
    if (graph.time_count(id) == 0) continue;
    auto n = id == second.sentence ? second.point.index
                                   : static_cast<OccurrenceId>(graph.facts(id).occurrences.size());
    while (n-- > 0 && tried < kMostTried) {
      const PlacedPoint first{id, Point::start(n)};
      if (!may_be_stage(graph, first)) continue;
      if (place_succession(graph, first, second)) return;
      ++tried;
    }
  }
  const std::optional<NoteKey> history = history_key(graph, second);
  if (!history) return;
  for (const Note& note : graph.notes(*history, Lookup::first(kMostTried))) {
    if (note.first >= second || place_succession(graph, note.first, second)) return;
  }
}

void place_own_ends(FactGraph& graph, SentenceId id, OccurrenceId n) {
  const PlacedPoint start{id, Point::start(n)};
  const PlacedPoint end{id, Point::end(n)};
  const Occurrence& occurrence = graph.occurrence(start);
  const Time* from = graph.date_of(start);
  const Time* to = graph.date_of(end);
  // A written range that runs backwards is reported by its own check.
  const bool ends_range = std::ranges::any_of(graph.facts(id).facts, [&](const Fact& fact) {
    return fact.to == end.point && fact.from.kind == Point::Kind::kTime &&
           graph.time(id, fact.from.index).range_start;
  });
  if (ends_range || (to && to->range_start)) {
    if (from && to && occurrence.clause) add_event_span(graph, {start, end, start, true});
    return;
  }
  if (from && to && occurrence.clause) add_event_span(graph, {start, end, start, true});
  graph.begin_statement(Fact::Kind::kSpan, id, {occurrence.word, occurrence.word + 1});
  graph.add(start, end, within_one_cycle(graph, start, end, kNotEarlier), {Basis::kDerived});
}

}  // namespace

void note_histories(FactGraph& graph, SentenceId id) {
  if (graph.time_count(id) == 0) return;
  for (OccurrenceId n = 0; n < graph.facts(id).occurrences.size(); ++n) {
    const PlacedPoint point{id, Point::start(n)};
    if (const auto key = may_be_stage(graph, point) ? history_key(graph, point) : std::nullopt)
      graph.file(*key, {point});
  }
}

void place_event_spans(FactGraph& graph, SentenceId id) {
  if (graph.time_count(id) == 0) return;
  const SentenceFacts& facts = graph.facts(id);
  for (OccurrenceId n = 0; n < facts.occurrences.size(); ++n) {
    const bool has_end = std::ranges::any_of(
        facts.facts, [&](const Fact& fact) { return fact.to == Point::end(n); });
    if (has_end) place_own_ends(graph, id, n);
    if (may_be_stage(graph, {id, Point::start(n)})) place_successions(graph, {id, Point::start(n)});
  }
}

std::vector<EventSpan> spans_ending_in(const FactGraph& graph, SentenceRange range) {
  std::vector<EventSpan> spans;
  for (SentenceId id = range.start; id < std::min(range.end, graph.passage().size()); ++id) {
    append_spans(graph.notes(graph.sentence_key(NoteKey::Kind::kSpanEndingIn, id), Lookup::all()),
                 spans);
  }
  return spans;
}

std::vector<EventSpan> spans_of(const FactGraph& graph, EntityId id, std::uint32_t most) {
  std::vector<EventSpan> spans;
  append_spans(graph.notes(graph.key_of(NoteKey::Kind::kSpanOf, id), Lookup::first(most)), spans);
  return spans;
}

}  // namespace thence
