#include "timex/reference_finder.h"

#include <cmath>

#include "base/words.h"
#include "timex/conventions.h"
#include "timex/cues.h"
#include "timex/entry.h"
#include "timex/time_role.h"

namespace thence::grammar {
namespace {

using Direction = Meaning::Direction;

// How many times back a reference time may be.
constexpr TimeId kLookback = kTimeWindow - 1;
// After this many sentences a time is too stale to be the reference.
constexpr SentenceId kMostSentencesBack = 60;
// A time more than this many days from the document's date is history, and not the subject of the
// news.
constexpr double kDaysOfNews = 550;

std::optional<int> stated_year(const Time& time) {
  const Meaning& root = time.meaning().root();
  return root.is_placed() && !root.century_unwritten ? root.fields.year : std::nullopt;
}

}  // namespace

ResolvedTime value_of(std::span<const Time> times, TimeId id) {
  return {*times[id].calendar, weaker(times[id].basis, Basis::kDerived), Origin::kStory, id};
}

std::optional<ResolvedTime> ReferenceFinder::document_date(Basis basis) const {
  if (!date_) return std::nullopt;
  return ResolvedTime{*date_, basis, Origin::kDocumentDate};
}

std::optional<ResolvedTime> ReferenceFinder::entry_date(TimeId id) const {
  const auto head = entry_of(sentences_, times_.first(evaluated_), times_[id].sentence);
  if (!head) return std::nullopt;
  ResolvedTime value = value_of(times_, *head);
  value.time = day_of(value.time);
  value.is_today = true;
  return date_ && value.time == day_of(*date_) ? document_date() : value;
}

// The date of the previous diary entry. An entry takes its year from there, whatever other years
// the text between them mentions.
std::optional<ResolvedTime> ReferenceFinder::previous_entry(TimeId id) const {
  if (!heads_entry(sentences_, times_[id])) return std::nullopt;
  for (TimeId back = 1; back <= std::min(evaluated_, kLookback); ++back) {
    const Time& time = times_[evaluated_ - back];
    if (time.calendar && time.calendar->year && !time.impossible && heads_entry(sentences_, time))
      return value_of(times_, evaluated_ - back);
  }
  return std::nullopt;
}

bool ReferenceFinder::is_far_from_writing(const CalendarTime& time) const {
  return !date_ || std::abs(days_between(*date_, time).value_or(0)) > kDaysOfNews;
}

// Whether this time restates the one before it, as in "the next day, Thursday" and "in 1990, two
// years later".
bool ReferenceFinder::restates_previous(TimeId id) const {
  if (id == 0 || times_[id - 1].sentence != times_[id].sentence) return false;
  const TokenId end = times_[id - 1].expression->tokens.end;
  const TokenId start = times_[id].expression->tokens.start;
  const Parse& parse = parse_of(id);
  const bool adjoins =
      end + 1 == start ||
      (end + 2 == start &&
       is_one_of(parse.folded(end + 1), {"in", "on", "just", "only", "exactly", "barely"}));
  const auto is_counted = [&](TimeId time) {
    return times_[time].meaning().form == Meaning::Form::kOffset &&
           times_[time].meaning().origin == Origin::kStory;
  };
  const bool set_off =
      is_one_of(parse.folded(end), {",", "(", "--", "-"}) &&
      (!is_counted(id) ||
       is_one_of(parse.folded(times_[id].expression->tokens.end), {",", ")", ".", ";", "--", "-"}));
  return adjoins && set_off && is_counted(id - 1) != is_counted(id);
}

// A time's score as a candidate reference time. One point is worth being one time more recent.
double ReferenceFinder::salience(TimeId id, Grain grain) const {
  const Time& time = times_[id];
  const CalendarTime& when = *time.calendar;
  const Parse& parse = parse_of(id);
  double score = 0;
  if (is_aside(parse, *time.expression)) score -= 4;
  if (is_background(parse, *time.expression)) score -= 3;
  if (when.grain > std::max(grain, Grain::kYear)) score -= 8;
  if (when.grain > grain) score -= 1.2;
  if (!when.year && grain >= Grain::kMonth) score -= 8;
  // A flashback, such as "two years earlier", does not move the story.
  const Meaning& meaning = time.meaning();
  if (meaning.direction == Direction::kEarlier && time.origin == Origin::kStory) score -= 2.5;

  if (time.origin == Origin::kDocumentDate && (narrative_ || when.grain < grain)) score -= 2.5;
  return score;
}

// Whether `candidate` is the only plausible reference for `id` among the times before `end`.
bool ReferenceFinder::is_only_candidate(TimeId candidate, TimeId end, TimeId id) const {
  const SentenceId sentence = times_[candidate].sentence;
  const SentenceId own = times_[id].sentence;
  if (sentence + 1 < own || sentences_[sentence].paragraph != sentences_[own].paragraph ||
      is_aside(parse_of(candidate), *times_[candidate].expression)) {
    return false;
  }
  for (TimeId other = end; other-- > 0;) {
    if (times_[other].sentence < sentence) break;
    const bool differs =
        times_[other].calendar && times_[other].calendar != times_[candidate].calendar;
    const bool restated = other + 1 == candidate && restates_previous(candidate);
    if (differs && !restated) return false;
  }
  return true;
}

std::optional<ResolvedTime> ReferenceFinder::story_time(TimeId id, Grain grain) const {
  const TimeId end = id == evaluated_ && restates_previous(id) &&
                             times_[id].meaning().form == Meaning::Form::kOffset
                         ? evaluated_ - 1
                         : evaluated_;
  std::optional<TimeId> best;
  double best_score = -1e9;
  std::optional<int> year_reached;
  for (TimeId back = 1; back <= std::min(end, kLookback) && -1.0 * back > best_score; ++back) {
    const Time& time = times_[end - back];
    if (time.sentence + kMostSentencesBack < times_[id].sentence) break;
    if (!time.calendar || time.impossible) continue;
    const CalendarTime& when = *time.calendar;
    if (!when.year && !when.month && !when.weekday && !when.hour) continue;
    // A time in brackets is not a candidate outside its own paragraph.
    if (sentences_[time.sentence].paragraph != sentences_[times_[id].sentence].paragraph &&
        sentences_[time.sentence].block->kind == BlockKind::kParagraph &&
        in_brackets(parse_of(end - back), time.expression->tokens.start) &&
        !parse_of(end - back).clauses.empty())
      continue;
    // Once the story has reached a year, skip more precise times from earlier years.
    if (year_reached && when.year < year_reached) continue;
    if (narrative_ && !year_reached && when.grain > Grain::kMonth && when.grain <= Grain::kYear &&
        time.written.year && salience(end - back, Grain::kYear) == 0 &&
        side_by_grammar(parse_of(end - back), *time.expression) != ExpectedSide::kFuture)
      year_reached = when.year;
    // Narration continues from the story's time, and not from a time that a character mentioned.
    const bool only_in_dialogue = !when.year && is_quoted(end - back) && !is_quoted(id);
    const double score = salience(end - back, grain) - back - (only_in_dialogue ? 3 : 0);
    if (score > best_score) {
      best = end - back;
      best_score = score;
    }
  }
  if (!best) return std::nullopt;
  ResolvedTime value = value_of(times_, *best);
  if (!is_only_candidate(*best, end, id)) value.basis = Basis::kGuessed;
  return value;
}

// The reference time for expressions such as "5 March" and "the weekend", which do not say what
// they count from.
std::optional<ResolvedTime> ReferenceFinder::unstated_reference(TimeId id, Grain grain) const {
  if (const auto previous = previous_entry(id)) return previous;
  auto story = story_time(id, grain);
  const bool tells_of_other_year = story && sentences_back(*story, id) <= 1 &&
                                   times_[*story->from].written.year &&
                                   !heads_entry(sentences_, times_[*story->from]);
  if (const auto entry = tells_of_other_year ? std::nullopt : entry_date(id);
      entry && entry->from &&
      ((date_ && !narrative_ && grain <= Grain::kWeek) ||
       is_first_person_entry(sentences_, times_[*entry->from], times_[id].sentence)))
    return entry;
  if (narrative_) {
    // A yearly date takes no year from the story: "She died in 1941. Her feast day is 15 November."
    if (story && story->time.year && grain == Grain::kMonth &&
        recurs_yearly(parse_of(id), *times_[id].expression) &&
        side_by_grammar(parse_of(*story->from), *times_[*story->from].expression) ==
            ExpectedSide::kPast)
      return std::nullopt;
    const bool is_future =
        date_ && has_future_tense(parse_of(id), *times_[id].expression) && !is_quoted(id);
    return story && !is_future ? story : document_date(Basis::kGuessed);
  }
  if (!story || sentences_back(*story, id) > 2 || !is_far_from_writing(story->time))
    return document_date();
  // News may also narrate another year, but only briefly.
  const ExpectedSide side = side_by_grammar(parse_of(id), *times_[id].expression);
  if (side == ExpectedSide::kPast && grain >= Grain::kMonth && story->time.grain <= Grain::kMonth &&
      sentences_back(*story, id) == 0) {
    story->basis = Basis::kGuessed;
    return story;
  }
  return document_date(side == ExpectedSide::kFuture ? Basis::kDerived : Basis::kGuessed);
}

// The reference time for "yesterday" and "last year". In a story's dialogue it is the story's time,
// and a historian's "this year" is the year being narrated.
std::optional<ResolvedTime> ReferenceFinder::time_of_speaking(TimeId id, const Meaning& meaning,
                                                              Grain grain) const {
  const TimeExpression& expression = *times_[id].expression;
  if (const auto entry = entry_date(id); entry && entry->from) return entry;
  const bool quoted = is_quoted(id);
  const bool is_narrated = narrative_ && meaning.direction != Direction::kEarlier &&
                           side_by_grammar(parse_of(id), expression) == ExpectedSide::kPast;
  auto story = quoted || is_narrated ? story_time(id, grain) : std::nullopt;
  if (!story || !is_far_from_writing(story->time) ||
      sentences_back(*story, id) > (quoted ? 20U : 10U))
    return document_date();
  if (!narrative_ && sentences_back(*story, id) > 0) return document_date(Basis::kGuessed);
  story->basis = Basis::kGuessed;
  return story;
}

std::optional<ResolvedTime> ReferenceFinder::reference_for(TimeId id, const Meaning& meaning,
                                                           Grain grain) const {
  if (meaning.origin == Origin::kDocumentDate) return time_of_speaking(id, meaning, grain);
  if (meaning.origin == Origin::kNone) return unstated_reference(id, grain);
  const auto story = story_time(id, grain);
  // A financial report says "a year earlier" repeatedly, and each counts from the document's date,
  // not from the one before.
  if (!narrative_ && story && meaning.direction == Direction::kEarlier &&
      times_[*story->from].meaning().direction == Direction::kEarlier &&
      times_[*story->from].meaning().period == meaning.period && meaning.written.amount)
    return document_date(Basis::kGuessed);
  // In news, an earlier time stays the reference for only a few sentences.
  const SentenceId reach = meaning.direction == Direction::kSame ? 4 : 2;
  return narrative_ || (story && sentences_back(*story, id) <= reach)
             ? story
             : document_date(Basis::kGuessed);
}

std::optional<ResolvedTime> ReferenceFinder::reported_quarter(TimeId id, SentenceId reach) const {
  for (TimeId back = 1; back <= std::min(evaluated_, kLookback); ++back) {
    const Time& time = times_[evaluated_ - back];
    if (time.sentence + reach < times_[id].sentence) break;
    if (!time.calendar || time.calendar->grain != Grain::kQuarter || !time.calendar->part) continue;
    // Skip a forecast's quarter, and the year-old quarter that results are compared with.
    const double age =
        date_ && !narrative_ ? days_between(*time.calendar, *date_).value_or(0) : 100;
    if ((age < 20 || age > 300) &&
        parse_of(evaluated_ - back).folded(time.expression->tokens.end) != "ended")
      continue;
    ResolvedTime value = value_of(times_, evaluated_ - back);
    value.basis = Basis::kGuessed;
    return value;
  }
  return std::nullopt;
}

std::optional<ResolvedTime> ReferenceFinder::repeated_date(TimeId id,
                                                           const Meaning& meaning) const {
  if (!meaning.fields.day || !meaning.fields.month || meaning.direction != Direction::kUnstated ||
      previous_entry(id))
    return std::nullopt;
  for (TimeId back = 1; back <= std::min(evaluated_, kLookback); ++back) {
    const Time& time = times_[evaluated_ - back];
    if (!time.calendar || !stated_year(time) || time.calendar->day != meaning.fields.day ||
        time.calendar->month != meaning.fields.month)
      continue;
    // A much older date with the same day and month suggests an anniversary, not the same date.
    if (is_far_from_writing(*time.calendar) &&
        (!narrative_ || time.sentence + 3 < times_[id].sentence))
      break;
    ResolvedTime value = value_of(times_, evaluated_ - back);
    value.time = day_of(value.time);
    if (narrative_) value.basis = Basis::kGuessed;
    return value;
  }
  return std::nullopt;
}

std::optional<CalendarTime> ReferenceFinder::next_stated(TimeId id) const {
  for (TimeId next = id + 1; next < std::min<std::size_t>(times_.size(), id + kLookback); ++next) {
    if (stated_year(times_[next]) && !is_aside(parse_of(next), *times_[next].expression)) {
      return times_[next].meaning().root().fields;
    }
  }
  return std::nullopt;
}

}  // namespace thence::grammar
