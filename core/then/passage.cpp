#include "then/passage.h"

#include "base/words.h"

namespace thence {

void Passage::update(std::span<const PlacedSentence> sentences, std::span<const Time> times,
                     const DocumentDate& date, Splice changed) {
  sentences_ = sentences;
  times_ = times;
  today_ = date.value ? std::optional(day_of(*date.value)) : std::nullopt;
  today_value_ = today_ ? to_timex(*today_) : "PRESENT_REF";

  const TimeId first = first_times_[changed.start];
  std::vector<TimeId> firsts;
  std::vector<TimeRole> roles;
  TimeId id = first;
  for (SentenceId sentence = changed.start; sentence < changed.new_end; ++sentence) {
    firsts.push_back(id);
    for (; id < times.size() && times[id].sentence == sentence; ++id) {
      if (times[id].range_start) roles.back().starts_range = true;
      roles.push_back(role_of(parse(sentence), times[id].expression->tokens));
    }
  }
  const Splice ids{first, first_times_[changed.old_end], id};
  ids.apply(roles_, std::move(roles));
  changed.apply(first_times_, std::move(firsts));
  if (!ids.moves_the_rest()) return;
  for (TimeId& later : std::span(first_times_).subspan(changed.new_end)) ids.move(later);
}

void Passage::clear() {
  sentences_ = {};
  times_ = {};
  roles_.clear();
  first_times_ = {0};
}

TimeId Passage::first_time_from(Place word) const {
  TimeId id = first_time(word.sentence);
  while (id < first_time(word.sentence + 1) && roles_[id].head < word.token) ++id;
  return id;
}

std::optional<TimeId> Passage::time_dating(Place place) const {
  const Parse& sentence = parse(place.sentence);
  const std::optional<ClauseId> clause = sentence.words[place.token].clause;
  const bool is_verb = sentence.is_clause_verb(place.token);
  const TokenId word = is_verb ? sentence.clauses[*clause].predicate : place.token;
  std::optional<TimeId> found;
  for (TimeId id = first_time(place.sentence); id < first_time(place.sentence + 1); ++id) {
    const Time& time = times_[id];
    const TimeRole& role = roles_[id];
    if (role.governor != word || !time.calendar || time.range_start) continue;
    // "Recalled 1974" and "planned for 1974" do not date the recalling or the planning.
    if (is_one_of(role.relation, {Relation::kObj, Relation::kNsubj, Relation::kNsubjPass}) ||
        is_one_of(role.preposition, {"for", "to", "than", "with", "like", "against"}) ||
        (is_verb &&
         !is_one_of(role.relation, {Relation::kObl, Relation::kOblUnmarked, Relation::kAdvmod}))) {
      continue;
    }
    // A bare time of day gives way to a date.
    if (!found || (!times_[*found].calendar->year && time.calendar->year)) found = id;
  }
  return found;
}

int Passage::against_today(TimeId id) const {
  constexpr std::int64_t kDay = kSecondsInDay;
  const auto time = times_[id].calendar ? interval_of(*times_[id].calendar) : std::nullopt;
  const auto now = today_ ? interval_of(*today_) : std::nullopt;
  if (!time || !now) return time ? 0 : 1;
  if (time->before(*now))
    return now->start - time->end < 7 * kDay ? 2 : now->start - time->end < 365 * kDay ? 3 : 4;
  if (now->before(*time)) return 5;
  return now->contains(*time) ? 6 : 7;
}

}  // namespace thence
