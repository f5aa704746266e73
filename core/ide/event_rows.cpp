#include "ide/event_rows.h"

#include <algorithm>
#include <array>
#include <map>
#include <span>
#include <tuple>

#include "entities/events/event_groups.h"
#include "entities/join_at.h"
#include "facts/verb_class.h"
#include "ide/placement.h"

namespace thence::ide {
namespace {

using Source = EventTime::Source;

constexpr float kLikelyJoin = 0.5F;

// Whether the second time says nothing that the first does not.
bool covers(const EventTime& first, const EventTime& second) {
  if (first.expression && first.expression == second.expression) return true;
  if (!first.date || !second.date) return first.words == second.words;
  return first.side == second.side && second.date->contains(*first.date);
}

bool overlap(const EventTime& a, const EventTime& b) {
  return a.date && b.date && !a.date->before(*b.date) && !b.date->before(*a.date);
}

// Of the events that share a date, the lowest rank gets the row: the event that the grammar dates,
// and a verb before a noun.
auto rank_of(const Analysis& analysis, const EventRow& row) {
  const Event& event = analysis.events[row.event];
  const std::uint32_t depth = analysis.parse(event.place.sentence).depth(event.place.token);
  return std::tuple(row.time->source, !event.clause, !event.own_time, depth, row.event);
}

void merge_within_sentence(const Analysis& analysis, std::span<EventRow> rows) {
  std::vector<EventRow*> timed;
  for (EventRow& row : rows) {
    if (row.time) timed.push_back(&row);
  }
  std::ranges::sort(timed, {}, [&](const EventRow* row) { return rank_of(analysis, *row); });
  for (auto row = timed.begin(); row != timed.end(); ++row) {
    const EventTime& time = *(*row)->time;
    const auto same = std::find_if(timed.begin(), row, [&](const EventRow* other) {
      if (other->repeats) return false;
      // "He wed in 1900, and his father died in 1900" are two rows.
      if (time.expression) return time.expression == other->time->expression;
      return time.source == Source::kStoryDay || covers(*other->time, time) ||
             overlap(*other->time, time);
    });
    if (same != row) (*row)->repeats = (*same)->event;
  }
}

// Merges rows that mention one event. The row with the finest written date is kept, and those that
// agree with it become its repeats.
void merge(const Analysis& analysis, std::vector<EventRow*> rows) {
  std::erase_if(rows, [](const EventRow* row) { return !row->is_listed() || !row->time->date; });
  std::ranges::stable_sort(rows, {}, [&](const EventRow* row) {
    const Interval date = *row->time->date;
    return std::tuple(row->time->source, date.end - date.start,
                      !analysis.events[row->event].clause);
  });
  for (EventRow* row : rows) {
    if (row != rows.front() && covers(*rows.front()->time, *row->time))
      row->repeats = rows.front()->event;
  }
}

// Merges repeated mentions of a birth or a death, as when an article's summary and its body both
// say "born in 1879".
void merge_milestones(const Analysis& analysis, std::vector<EventRow>& rows) {
  std::map<std::pair<EntityId, VerbClass>, std::vector<EventRow*>> milestones;
  for (EventRow& row : rows) {
    const Event& event = analysis.events[row.event];
    const auto id =
        row.is_listed() && row.time->date ? occurrence_of(analysis, event) : std::nullopt;
    if (!id) continue;
    const SentenceFacts& facts = analysis.facts(event.place.sentence);
    const Occurrence& occurrence = facts.occurrences[*id];
    const Join* join =
        occurrence.subject && !occurrence.object
            ? join_at(analysis.entities, facts, {event.place.sentence, *occurrence.subject})
            : nullptr;
    for (const VerbClass milestone : {VerbClass::kBirth, VerbClass::kDeath}) {
      if (join && is_in(milestone, occurrence))
        milestones[{join->entity, milestone}].push_back(&row);
    }
  }
  for (auto& [key, same] : milestones) merge(analysis, std::move(same));
}

void merge_mentions(const Analysis& analysis, std::vector<EventRow>& rows) {
  for (const auto& group : group_events(analysis.chronology.event_links())) {
    std::vector<EventRow*> same;
    for (const GroupedOccurrence& member : group) {
      const SentenceId sentence = member.place.sentence;
      const TokenId word = analysis.facts(sentence).occurrences[member.place.id].word;
      const auto event = analysis.event_at({sentence, word});
      const auto row = std::ranges::lower_bound(rows, event.value_or(0), {}, &EventRow::event);
      if (event && row != rows.end() && row->event == *event) same.push_back(&*row);
    }
    merge(analysis, std::move(same));
  }
}

// Makes each repeat point to the row that is finally kept, and not to another repeat.
void follow_repeats(std::vector<EventRow>& rows) {
  for (EventRow& row : rows) {
    while (row.repeats) {
      const EventRow& other = *std::ranges::lower_bound(rows, *row.repeats, {}, &EventRow::event);
      if (!other.repeats) break;
      row.repeats = other.repeats;
    }
  }
}

std::vector<EntityId> people_in(const Analysis& analysis, SentenceId sentence,
                                const SentenceSet& mentions) {
  std::vector<EntityId> people;
  if (mentions.none()) return people;
  const auto joins = analysis.entities.joins(sentence);
  for (std::size_t n = 0; n < joins.size(); ++n) {
    if (!mentions.test(n)) continue;
    const std::optional<Join>& join = joins[n];
    if (!join || join->probability < kLikelyJoin) continue;
    const bool is_person = analysis.entities.all()[join->entity].kind == EntityKind::kPerson;
    if (is_person && std::ranges::count(people, join->entity) == 0) people.push_back(join->entity);
  }
  return people;
}

// Labels the rows of one sentence. A listed row's label leaves out only the clauses of other listed
// rows, so it is the same in every view.
void label_sentence(const Analysis& analysis, std::span<EventRow> rows, EventCache& cache) {
  const SentenceId sentence = analysis.events[rows.front().event].place.sentence;
  SentenceSet listed;
  SentenceSet all;
  for (const EventRow& row : rows) {
    const TokenId word = analysis.events[row.event].place.token;
    listed.set(word, row.is_listed());
    all.set(word, !row.repeats);
  }
  std::array<std::uint32_t, kMaxSentenceTokens> hashes;
  for (std::size_t n = 0; n < rows.size(); ++n) {
    EventRow& row = rows[n];
    TokenRange time;
    if (row.time && row.time->expression)
      time = analysis.times[*row.time->expression].expression->tokens;
    const CachedLabel& label =
        cache.label(analysis, row.event, time, row.is_listed() ? listed : all);
    row.text = label.text.get();
    row.people = people_in(analysis, sentence, label.mentions);
    hashes.at(n) = label.hash;
  }
  const auto have_one_label = [&](const EventRow& a, const EventRow& b) {
    return hashes[&a - rows.data()] == hashes[&b - rows.data()] && a.text->label == b.text->label;
  };
  // Two words with one label are one clause, like "co" and "founded", unless their dates differ.
  for (EventRow& row : rows) {
    if (row.repeats) continue;
    const auto twin = std::ranges::find_if(rows, [&](const EventRow& other) {
      if (&other == &row || other.repeats || !have_one_label(row, other)) return false;
      if (!row.time) return other.time || other.event < row.event;
      return other.time && overlap(*row.time, *other.time) &&
             rank_of(analysis, other) < rank_of(analysis, row);
    });
    if (twin != rows.end()) row.repeats = twin->event;
  }
}

template <typename Visit>
void for_each_sentence(const Analysis& analysis, std::span<EventRow> rows, const Visit& visit) {
  const auto sentence_of = [&](const EventRow& row) {
    return analysis.events[row.event].place.sentence;
  };
  while (!rows.empty()) {
    std::size_t count = 1;
    while (count < rows.size() && sentence_of(rows[count]) == sentence_of(rows[0])) ++count;
    visit(rows.first(count));
    rows = rows.subspan(count);
  }
}

std::vector<EventRow> merged_and_labelled(const Analysis& analysis, std::vector<EventRow> rows,
                                          bool all, EventCache& cache) {
  for_each_sentence(analysis, rows, [&](auto own) { merge_within_sentence(analysis, own); });
  merge_milestones(analysis, rows);
  merge_mentions(analysis, rows);
  const auto is_unwanted = [&](const EventRow& row) { return !all && !row.is_listed(); };
  std::erase_if(rows, is_unwanted);
  for_each_sentence(analysis, rows, [&](auto own) { label_sentence(analysis, own, cache); });
  std::erase_if(rows, is_unwanted);
  follow_repeats(rows);
  return rows;
}

}  // namespace

std::vector<EventRow> listed_rows(const Analysis& analysis, EventCache& cache) {
  cache.follow(analysis);
  std::vector<EventRow> rows;
  for (EventId id = 0; id < analysis.events.size(); ++id) {
    if (auto time = time_of_event(analysis, analysis.events[id]))
      rows.push_back({id, std::move(time)});
  }
  return merged_and_labelled(analysis, std::move(rows), false, cache);
}

std::vector<EventRow> all_rows(const Analysis& analysis, EventCache& cache) {
  cache.follow(analysis);
  std::vector<EventRow> rows;
  rows.reserve(analysis.events.size());
  for (EventId id = 0; id < analysis.events.size(); ++id) {
    const Event& event = analysis.events[id];
    if (!event.clause && !event.own_time) continue;
    const EventTraits& traits = cache.traits(analysis, id);
    const bool is_an_entry = event.anchor != Anchor::kNone && (event.own_time || traits.is_finite);
    if (!is_an_entry && !event.own_time && !traits.may_have_time) continue;
    const std::optional<Placement> placed = place_event(analysis, event, traits.occurrence);
    auto time = time_of_event(analysis, event, traits.occurrence, placed);
    if (time || is_an_entry)
      rows.push_back({.event = id, .time = std::move(time), .traits = traits, .placed = placed});
  }
  return merged_and_labelled(analysis, std::move(rows), true, cache);
}

}  // namespace thence::ide
