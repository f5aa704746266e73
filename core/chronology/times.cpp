// Constrains each time expression to the part of the calendar that its own words give.
#include <algorithm>

#include "base/words.h"
#include "chronology/stages.h"
#include "chronology/windows.h"
#include "facts/measure.h"

#include "syntax/verbs.h"
#include "text/token_patterns.h"
#include "timex/entry.h"

namespace thence {
namespace {

using Times = std::span<const Time>;

constexpr std::int64_t kYear = 366 * kSecondsInDay;

// Such times are left out, since the check on ranges reports them and no other check should.
bool is_in_reversed_range(Times times, TimeId id) {
  const bool starts = id + 1 < times.size() && times[id + 1].range_start == id;
  const Time& end = times[id + starts];
  if (!end.range_start || !end.calendar || !times[*end.range_start].calendar) return false;
  const auto from = interval_of(*times[*end.range_start].calendar);
  const auto to = interval_of(*end.calendar);
  return from && to && to->before(*from) && end.calendar->grain >= Grain::kDay;
}

// A text about the years before Christ soon leaves out the "BC".
bool may_be_before_christ(const FactGraph& graph, TimeId id) {
  constexpr TimeId kReach = 40;
  constexpr int kEarliestHistory = 1400;
  const Times times = graph.passage().times();
  const int year = *times[id].calendar->year;
  if (year < 1 || year > kEarliestHistory ||
      find_any(graph.parse(times[id].sentence), times[id].expression->tokens, "ad|a.d.|ce"))
    return false;
  graph.depend_on_times(kReach, 2 * kReach);
  const TimeId first = id - std::min(id, kReach);
  return std::ranges::any_of(
      times.subspan(first, std::min(std::size_t{2} * kReach, times.size() - first)),
      [&](const Time& other) {
        return other.calendar && other.calendar->year && other.calendar->year < 1 &&
               year_bc(*other.calendar->year) * 3 > year;
      });
}

// In a journey between named places, each clock time may be in a different zone.
bool may_cross_zones(const FactGraph& graph, SentenceId id) {
  const Parse& parse = graph.parse(id);
  const auto places = std::ranges::count_if(graph.facts(id).mentions, [&](const Mention& each) {
    return each.form == Mention::Form::kName && parse.words[each.head].relation != Relation::kNsubj;
  });
  return places > 1 && std::ranges::any_of(parse.clauses, [&](const Clause& clause) {
           return look_up_verb(parse.folded(clause.verb)).field == VerbField::kMotion;
         });
}

// Whether a date with no year can be assumed to be near the time of writing, as it is in news. It
// cannot if the sentence is about another year, or if the date is part of a name: "last year's 11
// February vote", "the September 11 attacks".
bool is_near_the_writing(const FactGraph& graph, TimeId id) {
  const Passage& passage = graph.passage();
  const Time& time = passage.times()[id];
  const Time* head = time.counted_from ? &passage.times()[*time.counted_from] : nullptr;
  if (head) graph.depend_on({head->sentence, time.sentence});
  const bool is_in_entry =
      head && head->sentence < time.sentence && heads_entry(passage.sentences(), *head) &&
      (heads_entry(passage.sentences(), time) || (time.written.weekday && !time.written.day) ||
       is_first_person_entry(passage.sentences(), *head, time.sentence));
  if (time.origin != Origin::kDocumentDate && !is_in_entry) return false;
  if (!time.written.day && !time.written.month && time.meaning().form == Meaning::Form::kFields)
    return true;
  if (passage.role(id).relation == Relation::kCompound ||
      passage.role(id).relation == Relation::kNummod)
    return false;
  for (TimeId other = passage.first_time(time.sentence - (time.sentence > 0));
       other < passage.first_time(time.sentence + 1); ++other) {
    const Meaning& meaning = passage.times()[other].meaning().root();
    const bool is_own = passage.times()[other].sentence == time.sentence;
    const bool looks_far = meaning.period.amount > 0 && meaning.period.unit >= Grain::kMonth &&
                           (is_own || meaning.form == Meaning::Form::kOffset);
    if (other != id && (looks_far || (is_own && meaning.written.year))) return false;
  }
  return true;
}

// The calendar fields of a time that are known without counting from another time.
std::optional<CalendarTime> own_fields(Times times, TimeId id, bool is_news) {
  const Time& time = times[id];
  const Meaning& meaning = time.meaning();
  if (step_in(meaning)) {
    // Of "5 June of the following year", only the day and month are known.
    return meaning.base ? std::optional(meaning.fields) : std::nullopt;
  }
  const bool from_today = is_news && time.basis != Basis::kGuessed;
  if (from_today && !time.impossible && !time.order_unsettled) return time.calendar;
  auto date = firm_date(times, id);
  if (date && meaning.form != Meaning::Form::kFields && !meaning.root().fields.year &&
      time.origin != Origin::kNone)
    date->year.reset();
  // "The second week of July" is at least in July.
  const bool has_any_field =
      date && (date->year || date->month || date->weekday || date->hour || date->day);
  if (!has_any_field && meaning.form == Meaning::Form::kNth &&
      meaning.root().form == Meaning::Form::kFields)
    return meaning.root().fields;
  return date;
}

// The minutes to add to a clock time to convert it to the zone of a recent time before it.
int zone_shift(const FactGraph& graph, TimeId id) {
  constexpr TimeId kReach = 3;
  const Times times = graph.passage().times();
  const auto own = times[id].calendar->utc_offset;
  if (own) graph.depend_on_times(kReach);
  int shift = 0;
  for (TimeId other = id; own && other-- > id - std::min(id, kReach);) {
    const auto& calendar = times[other].calendar;
    if (calendar && calendar->utc_offset) shift = *calendar->utc_offset - *own;
  }
  return shift;
}

// Whether the time ("that June") is in or next to a year that its paragraph has just named.
bool is_in_year_just_named(const FactGraph& graph, const Time& time) {
  constexpr SentenceId kReach = 4;
  if (!time.counted_from || time.origin != Origin::kStory || time.written.amount ||
      time.meaning().keeps_grain || (step_in(time.meaning()) && !time.meaning().fields.part_of_day))
    return false;
  const Time& named = graph.passage().times()[*time.counted_from];
  const Parse& parse = graph.parse(time.sentence);
  const TokenId start = time.expression->tokens.start;
  return named.written.year && named.calendar->grain <= Grain::kYear &&
         named.sentence + kReach >= time.sentence &&
         graph.in_one_paragraph(named.sentence, time.sentence) &&
         (parse.folded(start) == "that" || parse.folded(start - 1) == "that");
}

void place_time(FactGraph& graph, TimeId id) {
  const Times times = graph.passage().times();
  const Time& time = times[id];
  const Meaning& meaning = time.meaning();
  const TokenRange tokens = time.expression->tokens;
  const PlacedPoint point{time.sentence,
                          Point::time(id - graph.passage().first_time(time.sentence))};
  const auto interval = interval_of(*time.calendar);
  if (is_in_reversed_range(times, id) ||
      (time.written.year && interval && may_be_before_christ(graph, id)) ||
      std::ranges::count(graph.facts(time.sentence).times_called_wrong, point.point.index) > 0 ||
      graph.is_retracted(time.sentence))
    return;
  const auto add = [&](Constraint window, Confidence confidence = {}) {
    graph.begin_statement(Fact::Kind::kTime, time.sentence, tokens);
    graph.add_window(point, window, confidence);
  };
  const auto add_widened = [&](std::int64_t by, Confidence confidence = {}) {
    add({.gap = {Unit::kSecond, interval->start - by, interval->end + by - 1}, .is_window = true},
        confidence);
  };
  const bool is_news = is_near_the_writing(graph, id);
  const bool written = interval && (time.written.year || time.calendar->grain > Grain::kYear);
  const bool is_fiscal = (time.calendar->grain == Grain::kYear && tokens.size() > 1 &&
                          is_any(graph.parse(time.sentence).folded(tokens.start), "fiscal|fy*")) ||
                         is_one_of(time.calendar->grain, {Grain::kQuarter, Grain::kHalfYear});
  if (written && meaning.modifier >= TimeModifier::kAbout) {
    add_widened(time.calendar->grain >= Grain::kYear ? 12 * kYear : kYear / 2);
  } else if (written && (is_fiscal || time.calendar->grain == Grain::kSeason)) {
    // A winter may belong to either year, and a fiscal year to two.
    add_widened(kYear - kYear / 4);
  } else if (written && time.calendar->grain == Grain::kYear &&
             meaning.modifier != TimeModifier::kNone) {
    // "Early", "mid" and "late" each cover seven months, and so overlap.
    constexpr std::int64_t kMonth = kYear / 12;
    const auto part = static_cast<int>(meaning.modifier) - static_cast<int>(TimeModifier::kStart);
    const Moment start = interval->start + 5 * kMonth * part / 2;
    add({.gap = {Unit::kSecond, start, std::min(start + 7 * kMonth, interval->end - 1)},
         .is_window = true});
  } else if (auto date = own_fields(times, id, is_news)) {
    if (date->hour && (zone_shift(graph, id) != 0 || may_cross_zones(graph, time.sentence))) {
      date =
          date->utc_offset ? shifted(*date, zone_shift(graph, id), Grain::kMinute) : day_of(*date);
    }
    for (const Constraint& window : windows_of(*date, 0, meaning.am_pm_unknown)) add(window);
    if (date->year) return;
  }
  if (interval && !written && is_in_year_just_named(graph, time))
    add_widened(kYear, Confidence::guess(0.8F));
  // The year that the evaluator inferred is no evidence of a mistake, but it is the best guess for
  // placing the event.
  if (interval && !written && !step_in(meaning)) {
    // In news, "on Tuesday" is at least within eight days of the day that the evaluator chose.
    if (is_news && time.written.weekday && !time.written.day &&
        !graph.passage().sentences()[time.sentence].is_quoted(tokens.start))
      add_widened(8 * kSecondsInDay);
    add_widened(0, is_news ? Confidence::guess(0.6F) : kTimelineOnly);
  }
}

}  // namespace

void place_times(FactGraph& graph, SentenceId sentence) {
  const Passage& passage = graph.passage();
  for (TimeId id = passage.first_time(sentence); id < passage.first_time(sentence + 1); ++id) {
    if (passage.times()[id].calendar) place_time(graph, id);
  }
}

}  // namespace thence
