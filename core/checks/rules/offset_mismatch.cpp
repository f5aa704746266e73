#include <fmt/core.h>

#include "base/words.h"
#include "calendar/names.h"
#include "checks/dating.h"
#include "checks/findings.h"
#include "checks/fixes/rewrite.h"
#include "checks/gap.h"
#include "checks/milestones.h"
#include "checks/registry.h"
#include "checks/voice.h"
#include "text/wording.h"

namespace thence::checks {
namespace {

using Direction = Meaning::Direction;

// A writer may be counting from any of this many earlier times, in this many sentences.
constexpr TimeId kTimeReach = 10;
constexpr SentenceId kSentenceReach = 8;

// A step of some length, and the date that the text says it lands on.
struct Step {
  TimeId length = 0;
  TimeId landing = 0;
  int sign = 1;
};

// What a time says of the step. "The next morning" is a part of the next day.
const Meaning& length_of(const Time& time) {
  const Meaning& meaning = time.meaning();
  const bool part_of_day = meaning.base && meaning.fields.grain == Grain::kPartOfDay &&
                           meaning.base->form == Meaning::Form::kOffset &&
                           meaning.base->direction == Direction::kLater;
  return part_of_day ? *meaning.base : meaning;
}

// The date that spells an offset out: "two years later, in 1997", "on Friday, the next day".
std::optional<TimeId> landing_of(const Draft& draft, TimeId id) {
  const Parse& parse = draft.parse_of(id);
  const auto is_date = [&](TimeId other) {
    const Time& time = draft.time(other);
    return time.calendar && time.meaning().form == Meaning::Form::kFields &&
           !draft.role(other).starts_range && !time.range_start &&
           time.meaning().origin == Origin::kNone;
  };
  if (const auto joint = draft.between(id, id + 1); joint && is_date(id + 1)) {
    const TokenId next = draft.tokens(id + 1).end;
    const bool closed = next >= parse.size() || parse.words[next].pos == Pos::kPunct;
    // "In 1997 prices".
    if (!closed && is_any(parse.folded(next), "prices|dollars|pounds|terms|money"))
      return std::nullopt;
    if (reads_as(parse, *joint, ",|(|--|-? however|though? ,? in|on|at") ||
        (reads_as(parse, *joint, ",|(|--|-") && closed))
      return id + 1;
  }
  if (const auto joint = draft.between(id - 1, id);
      joint && is_date(id - 1) &&
      reads_as(parse, *joint, ",|(|--|- just|only|exactly|barely|fully? a? mere|full?")) {
    // In "after the war ended in 1945, two years later he left", the offset opens a new clause.
    const TokenId next = draft.tokens(id).end;
    const bool fronted = draft.tokens(id - 1).start <= 2;
    const bool closed =
        next + 1 >= parse.size() || is_any(parse.folded(next), ")|--|;") ||
        (parse.folded(next) == "," &&
         (fronted || is_any(parse.folded(next + 1), "and|but|when|after|with|that")));
    if (closed && is_any(draft.word_before(id - 1), "in|on|at|until|by|came")) return id - 1;
  }
  const auto clause = clause_dated(draft, id);
  const auto other = clause ? date_of(draft, draft.time(id).sentence, *clause) : std::nullopt;
  if (!other || !is_date(*other) || *other < id) return std::nullopt;
  // "Five years later she moved to Leeds, in 1997."
  return draft.parse_of(id).folded(draft.tokens(*other).start - 2) == "," ||
                 draft.time(*other).written.year
             ? other
             : std::nullopt;
}

std::optional<TokenRange> joint_of(const Draft& draft, const Step& step) {
  return draft.between(std::min(step.length, step.landing), std::max(step.length, step.landing));
}

std::optional<Gap> gap_of(const Step& step, const CalendarTime& origin,
                          const CalendarTime& landing) {
  return step.sign < 0 ? gap_between(landing, origin) : gap_between(origin, landing);
}

// Nothing where the two dates cannot be compared at the length's scale.
std::optional<Fit> fit_from(const Draft& draft, const Step& step, TimeId origin) {
  const auto gap = step.sign < 0 ? gap_between(draft, step.landing, origin)
                                 : gap_between(draft, origin, step.landing);
  const Meaning& meaning = length_of(draft.time(step.length));
  if (!gap || gap->from.grain > Grain::kYear) return std::nullopt;
  // "On that day in 1992" is an anniversary.
  if (meaning.direction == Direction::kSame && gap->from.grain > meaning.period.unit)
    return std::nullopt;
  if (gap->cycle > 0 && *seconds_in(meaning.period) > 0.9 * gap->cycle) return std::nullopt;
  const Fit fit = fit_of(meaning, *gap);
  // "The next working day" passes over a weekend and a holiday or two.
  const bool skips_days = fit == Fit::kTooShort && !meaning.written.amount &&
                          gap->forward().seconds <= 5 * kSecondsInDay &&
                          find_any(draft.parse_of(step.length), draft.tokens(step.length),
                                   "working|business|trading|school|banking");
  return skips_days ? Fit::kFits : fit;
}

// An event with no date, told after `origin`, may be what the offset counts from.
bool story_moves_on(const Draft& draft, TimeId origin, Place offset) {
  const SentenceId first = draft.time(origin).sentence;
  const auto dated = draft.parse(first).words[draft.role(origin).head].clause;
  const auto own = draft.parse(offset.sentence).words[offset.token].clause;
  for (SentenceId id = first; id <= offset.sentence; ++id) {
    const Parse& parse = draft.parse(id);
    for (ClauseId clause = 0; clause < parse.clauses.size(); ++clause) {
      const Clause& each = parse.clauses[clause];
      if (id == first && (clause == dated || each.verb < draft.tokens(origin).start)) continue;
      if (id == offset.sentence && (clause == own || each.verb > offset.token)) continue;
      const bool state =
          each.verb != each.predicate || parse.words[each.verb].event == EventClass::kState;
      if (each.finite && !state && !each.negated && each.aspect == Aspect::kNone &&
          each.type != ClauseType::kRelative)
        return true;
    }
  }
  return false;
}

void report(const Draft& draft, const Step& step, std::string_view from, const CalendarTime& origin,
            std::optional<Range> where, Findings& findings) {
  const Time& length = draft.time(step.length);
  const Period& period = length_of(length).period;
  const auto written = gap_of(step, origin, *firm_date(draft, step.landing));
  if (!written) return;
  const Gap gap = written->is_reversed() ? *written : written->forward();
  const bool later = (gap.seconds > 0) == (step.sign > 0);
  const std::string distance =
      gap.seconds == 0
          ? fmt::format("the same {} as", name(gap.from.grain))
          : fmt::format("{} {}", gap.describe(period.unit), later ? "after" : "before");
  const auto joint = joint_of(draft, step);
  const bool apart = joint && joint->size() >= 4;
  Diagnostic& found =
      findings.add(apart ? length.range : length.range.joined(draft.time(step.landing).range),
                   fmt::format(R"({} is {} {}, not "{}".)", draft.prose(step.landing), distance,
                               from, draft.prose(step.length)));
  if (where) found.related.push_back({*where, "It counts from here."});
  if (const Range landing = draft.time(step.landing).range; !found.range.overlaps(landing)) {
    found.related.push_back({landing, "It should land here."});
  }
  if (period.unit < gap.from.grain) return;
  offer(found, change_amount(draft, step.length, gap.count(period.unit)));
  if (length.meaning().modifier <= TimeModifier::kNearly) {
    offer(found, change_time(draft, step.landing, other_end(gap, period, step.sign)));
  }
  // "The next day" has no number to change.
  if (length.written.amount) drop_lone_fix(found);
}

void report(const Draft& draft, const Step& step, TimeId origin, Findings& findings) {
  if (owns_up(draft, draft.time(step.length).sentence)) return;
  report(draft, step, draft.prose(origin), *firm_date(draft, origin), draft.time(origin).range,
         findings);
}

// "Five years later": wrong only if it fits none of the times that the reader has in mind.
void check_in_story(const Draft& draft, const Step& step, Findings& findings) {
  const TimeId first = std::min(step.length, step.landing);
  const Place place{draft.time(first).sentence, draft.tokens(first).start};
  if (first == 0) return;
  const TimeId origin = first - 1;
  const SentenceId sentence = draft.time(origin).sentence;
  const auto fit = fit_from(draft, step, origin);
  if (!fit || fit == Fit::kFits || sentence + 2 < place.sentence ||
      is_quoted(draft, origin) != is_quoted(draft, first))
    return;
  for (TimeId other = origin; other-- > origin - std::min(origin, kTimeReach);) {
    if (draft.time(other).sentence + kSentenceReach < place.sentence) break;
    const auto other_fit = fit_from(draft, step, other);
    const bool unreadable =
        !other_fit && draft.time(other).sentence == sentence && draft.time(other).calendar;
    if (other_fit == Fit::kFits || unreadable) return;
  }
  const Parse& parse = draft.parse(place.sentence);
  for (const TimeId other : draft.times_in(place.sentence)) {
    if (other > std::max(step.length, step.landing) && fit_from(draft, step, other) == Fit::kFits &&
        step.sign < 0)
      return;
  }
  const bool aside = !clause_dated(draft, origin) &&
                     !is_any(draft.word_before(origin), "in|on|at|of") &&
                     (!draft.time(origin).range_start || draft.role(origin).in_brackets);
  const bool could_lie_between = fit == Fit::kTooShort || step.sign < 0;
  const bool own_word = draft.word_before(step.length) == "after" && place.token == 1;
  if (aside || (could_lie_between && story_moves_on(draft, origin, place)) ||
      (!own_word && find_any(parse, {0, place.token}, "after|when|before") &&
       sentence != place.sentence)) {
    return;
  }
  report(draft, step, origin, findings);
}

// "It is 1916. Two years ago, …": the historical present has a today of its own.
bool has_another_present(const Draft& draft, const Step& step) {
  const SentenceId sentence = draft.time(step.length).sentence;
  for (const TimeId id : draft.times_in(back_from(sentence, kSentenceReach), sentence)) {
    if (id >= std::min(step.length, step.landing) || !draft.time(id).written.year) continue;
    const Parse& parse = draft.parse_of(id);
    const auto clause = clause_dated(draft, id);
    const bool present = reads_up_to(parse, draft.tokens(id).start, "it|year|date is|'s now?") ||
                         (clause && parse.clauses[*clause].tense == Tense::kPresent) ||
                         parse.clauses.empty();
    if (present && fit_from(draft, step, id) == Fit::kFits) return true;
  }
  return false;
}

// "Ten years ago, in 2009", against the document's date.
void check_from_today(const Draft& draft, const Step& step, Findings& findings) {
  const DocumentDate& date = draft.analysis().date;
  const Meaning& meaning = length_of(draft.time(step.length));
  const auto landing = firm_date(draft, step.landing);
  if (!date.value || !landing || is_quoted(draft, step.length) || meaning.period.amount == 0)
    return;
  if (draft.time(step.length).basis == Basis::kGuessed ||
      entry_date(draft, draft.time(step.length).sentence))
    return;
  const auto joint = joint_of(draft, step);
  if (!joint || joint->size() > 2 || has_another_present(draft, step) ||
      has_any(draft.parse_of(step.length), "fiscal|financial|ended|ending|said|wrote"))
    return;
  // A text is often published a day after it is written, or read in another zone.
  for (const int slack : {0, -1, 1}) {
    const auto gap = gap_of(step, shifted(day_of(*date.value), slack, Grain::kDay), *landing);
    if (!gap || gap->from.grain > meaning.period.unit || fit_of(meaning, *gap) == Fit::kFits)
      return;
  }
  report(draft, step, fmt::format("the document's date, {}", describe(day_of(*date.value))),
         day_of(*date.value), date.range, findings);
}

// "In 1997, five years after the fire of 1990", or "after her death", dated elsewhere.
void check_from_event(const Draft& draft, TimeId id, Findings& findings) {
  const Time& time = draft.time(id);
  const Parse& parse = draft.parse_of(id);
  const Place connective{time.sentence, draft.tokens(id).end};
  if (is_any(draft.word_before(id), "for|within|in|to|of|than|every|the|until") ||
      parse.folded(draft.tokens(id).start) == "the")
    return;
  auto origin = date_after_connective(draft, connective);
  const bool dated_here = origin.has_value();
  if (!origin) origin = draft.milestones().date_of_mention({time.sentence, connective.token + 1});
  if (!origin) return;
  std::optional<TimeId> landing;
  if (const auto joint = draft.between(id - 1, id);
      joint && is_any(draft.word_before(id - 1), "in|on") &&
      reads_as(parse, *joint, ",|(|--|- just|only|exactly|barely|fully? a? mere|full?")) {
    landing = id - 1;
  } else if (dated_here || draft.between(id, id + 1)) {
    const TimeId next = dated_here ? *origin + 1 : id + 1;
    const auto clause = draft.between(id, next) ? clause_dated(draft, next) : std::nullopt;
    if (clause && draft.tokens(id).start <= 1 && parse.clauses[*clause].type == ClauseType::kMain &&
        !parse.clauses[*clause].parent)
      landing = next;
  }
  if (!landing || landing == origin || !draft.time(*landing).calendar) return;
  const Step step{id, *landing, parse.folded(connective.token) == "after" ? 1 : -1};
  if (const auto fit = fit_from(draft, step, *origin); fit && fit != Fit::kFits)
    report(draft, step, *origin, findings);
}

// A length that its preposition makes a step: "after five years, in 2010", "in a week, on 2 May".
void check_led_length(const Draft& draft, TimeId id, Findings& findings) {
  const Parse& parse = draft.parse_of(id);
  const auto joint = draft.between(id, id + 1);
  if (!joint || !reads_as(parse, *joint, ",|(|-- in|on") || landing_of(draft, id) != id + 1) return;
  const auto clause = parse.words[draft.role(id).head].clause;
  const Step step{id, id + 1};
  if (draft.word_before(id) == "after" && draft.tokens(id).start == 1) {
    check_in_story(draft, step, findings);
  } else if (clause &&
             reads_up_to(parse, draft.tokens(id).start, "is|due|starts|begins|opens in") &&
             parse.governing_tense(*clause) == Tense::kPresent) {
    check_from_today(draft, step, findings);
  }
}

void run(const Draft& draft, SentenceId sentence, Findings& findings) {
  for (const TimeId id : draft.times_in(sentence)) {
    const Meaning& meaning = length_of(draft.time(id));
    if (!meaning.period.amount || meaning.is_age) continue;
    if (meaning.form == Meaning::Form::kDuration &&
        is_one_of(draft.word_after(id), {"after", "before"})) {
      check_from_event(draft, id, findings);
    }
    if (meaning.form == Meaning::Form::kDuration) check_led_length(draft, id, findings);
    if (meaning.form != Meaning::Form::kOffset || meaning.base || meaning.origin == Origin::kNone ||
        meaning.period.unit == Grain::kQuarter || meaning.period.unit == Grain::kWeekend) {
      continue;
    }
    const auto landing = landing_of(draft, id);
    if (!landing) continue;
    const Step step{id, *landing, meaning.direction == Direction::kEarlier ? -1 : 1};
    if (meaning.origin == Origin::kDocumentDate) {
      check_from_today(draft, step, findings);
    } else {
      check_in_story(draft, step, findings);
    }
  }
}

}  // namespace

const Check kOffsetMismatch{
    .name = "offset-mismatch",
    .what =
        R"(Finds a step such as "five years later" that does not land on the date given for it.)",
    .why =
        "The step and the date say the same thing twice, and one of them is wrong. It passes if "
        "it fits any time told shortly before, or could count from an event with no date.",
    .flagged = "The line opened in 1990. «Five years later, in 1997», it was electrified.",
    .accepted = "The line opened in 1990. Seven years later, in 1997, it was electrified.",
    .run = run,
};

}  // namespace thence::checks
