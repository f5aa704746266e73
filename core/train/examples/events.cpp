#include <random>

#include "calendar/extent.h"
#include "entities/event_links.h"
#include "entities/events/event_partner.h"
#include "entities/events/event_slip.h"
#include "examples.h"

namespace thence {
namespace {

constexpr int kSlipsOfEachDate = 3;

// The date with one field miswritten. Years are mostly out by a few or by one digit.
EventDate with_slip(EventDate date, std::minstd_rand& random) {
  constexpr auto kYear = static_cast<int>(kDatesInYear);
  constexpr auto kMonth = static_cast<int>(kDatesInMonth);
  const auto below = [&](int count) { return static_cast<int>(random() % count); };
  const int sign = below(2) * 2 - 1;
  const int day = (date.first % kYear + kYear) % kYear;
  const int year = (date.first - day) / kYear;
  const bool keeps_year = date.kind != EventDate::Kind::kFull || below(2) == 0;
  int shift = 0;
  if (keeps_year && date.days() == 1 && below(2) == 0) {
    shift = (day % kMonth + 28 + sign * (1 + below(below(2) == 0 ? 3 : 13))) % 28 - day % kMonth;
  } else if (keeps_year && date.days() <= kMonth) {
    shift = ((day / kMonth + 12 + sign * (1 + below(3))) % 12 - day / kMonth) * kMonth;
  } else {
    const std::array years{sign,
                           sign,
                           2 * sign,
                           2 * sign,
                           (3 + below(6)) * sign,
                           (3 + below(6)) * sign,
                           10 * sign,
                           10 * sign,
                           10 * (2 + below(3)) * sign,
                           9 * (year % 10 - year / 10 % 10),
                           below(3) == 0 ? 100 * sign : 20 * sign};
    shift = years[below(years.size())] * kYear;
  }
  date.first += shift;
  date.last += shift;
  return date;
}

Json evidence(const EventIndex& index, const DatedPair& pair) {
  Json result{{"order", pair.order()}};
  if (pair.order() == DateOrder::kEarlier || pair.order() == DateOrder::kLater)
    result["same"] = slip_features(index, EventLink::Kind::kSame, pair).hashes();
  if (pair.order() == DateOrder::kLater && pair.other < pair.id)
    result["before"] = slip_features(index, EventLink::Kind::kBefore, pair).hashes();
  return result;
}

Json place(const Analysis& analysis, PlacedOccurrence at) {
  const TokenId word = analysis.facts(at.sentence).occurrences[at.id].word;
  return json_of(analysis.sentences[at.sentence].range(word));
}

Json pair_example(const Analysis& analysis, const EventText& text, const DatedPair& pair,
                  std::minstd_rand& random) {
  const EventIndex& index = text.index;
  Json result = evidence(index, pair);
  for (const EventMentionId id : {pair.id, pair.other})
    result["places"].push_back(place(analysis, {index[id].sentence, index[id].mention->id}));
  result["may_ask"] = {may_question(text, EventLink::Kind::kSame, pair.id, pair.other),
                       may_question(text, EventLink::Kind::kBefore, pair.id, pair.other)};
  result["slips"] = Json::array();
  for (EventDate DatedPair::* side : {&DatedPair::date, &DatedPair::other_date}) {
    for (int n = 0; n < kSlipsOfEachDate && (pair.*side).is_written; ++n) {
      DatedPair slipped = pair;
      slipped.*side = with_slip(pair.*side, random);
      result["slips"].push_back(evidence(index, slipped));
    }
  }
  return result;
}

}  // namespace

Json event_pair_examples(const Json& row) {
  const auto analysis = read(row);
  const FactsOf facts = analysis->facts_of();
  EventIndex index;
  index.update(analysis->passage, facts, analysis->entities,
               Splice::of(0, 0, analysis->sentences.size()));
  const EventText text{analysis->passage, facts, index};
  std::minstd_rand random(analysis->source.size());
  Json result = Json::array();
  for (EventMentionId id = 0; id < index.mentions().size(); ++id) {
    const EventDate& date = index[id].context.date;
    std::vector<EventMentionId> candidates = candidates_for(index, id);
    std::erase_if(candidates, [&](EventMentionId other) {
      return compare(date, index[other].context.date) == DateOrder::kUnknown;
    });
    if (candidates.empty()) continue;
    Json& choice = result.emplace_back(json_of(pair_choice(text, id, candidates)));
    for (const EventMentionId other : candidates) {
      const DatedPair pair{id, other, date, index[other].context.date};
      choice["pairs"].push_back(pair_example(*analysis, text, pair, random));
    }
  }
  return result;
}

Json event_link_examples(const Json& row) {
  const auto analysis = read(row);
  const FactsOf facts = analysis->facts_of();
  EventLinks links;
  links.update(analysis->passage, facts, analysis->entities,
               Splice::of(0, 0, analysis->sentences.size()), {});
  const auto date_at = [&](PlacedOccurrence at) {
    const auto time = facts(at.sentence).date_of(Point::start(at.id));
    return time ? date_of(analysis->times_in(at.sentence)[*time]) : EventDate();
  };
  Json result = Json::array();
  for (const EventLink& link : links.all()) {
    result.push_back({{"kind", link.kind},
                      {"places", {place(*analysis, link.first), place(*analysis, link.second)}},
                      {"dated", {date_at(link.first).is_known(), date_at(link.second).is_known()}},
                      {"order", compare(date_at(link.first), date_at(link.second))},
                      {"basis", name(link.basis)},
                      {"probability", link.probability}});
  }
  return result;
}

}  // namespace thence
