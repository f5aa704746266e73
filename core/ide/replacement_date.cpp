#include "ide/replacement_date.h"

#include "base/words.h"
#include "facts/modality.h"
#include "facts/numerals.h"
#include "ide/descriptions.h"
#include "ide/lookup.h"
#include "ide/placement.h"
#include "text/token_patterns.h"

namespace thence::ide {
namespace {

// How far a chain of "two years later" is followed.
constexpr int kLongestChain = 8;

// Whether the word is in brackets, or in a phrase that only describes a noun: "Reed, who was born
// in 1850,".
bool is_aside(const Parse& parse, TokenId word) {
  if (in_brackets(parse, word)) return true;
  for (; parse.words[word].head != word; word = parse.words[word].head) {
    if (is_one_of(parse.words[word].relation,
                  {Relation::kAcl, Relation::kAclRelcl, Relation::kAppos}))
      return true;
  }
  return false;
}

// Whether the offset is probably rounded: "twenty years later" may be nineteen, and "two weeks ago"
// ten days.
bool is_round_step(const Analysis& analysis, const Time& time) {
  const Meaning& meaning = time.meaning();
  if (meaning.form != Meaning::Form::kOffset || !meaning.written.amount) return false;
  const auto amount = numeral_at(analysis.parse(time.sentence), time.expression->tokens.start);
  // "A year ago" often means the same month or quarter of last year, and not the whole year.
  const bool compares = meaning.period == Period{1, Grain::kYear} &&
                        meaning.direction == Meaning::Direction::kEarlier;
  return compares || meaning.period.unit == Grain::kWeek || meaning.period.unit > Grain::kYear ||
         (amount && amount->value >= 10 && amount->value % 5 == 0);
}

// Whether its clause tells of one occasion. "Release on Monday" is any Monday, "today" may be
// nowadays, and "the needs of tomorrow" are those of the future.
bool names_one_occasion(const Analysis& analysis, const Time& time) {
  const Parse& parse = analysis.parse(time.sentence);
  const TokenRange tokens = time.expression->tokens;
  const Meaning& meaning = time.meaning();
  const auto id = parse.words[parse.head_of(tokens)].clause;
  const Tense tense = id ? parse.governing_tense(*id) : Tense::kNone;
  // Christmas is a season too, and "the annual ban in December" holds every year.
  if (meaning.root().form == Meaning::Form::kHoliday ||
      (meaning.form == Meaning::Form::kFields && has_any(parse, "annual*|every|each")))
    return false;
  const auto& today = analysis.passage.today();
  if (today && time.origin == Origin::kDocumentDate) {
    // On a Sunday, writers differ on which week is this one.
    if (meaning.fields.grain == Grain::kWeek && weekday_of(*today) == Weekday::kSunday)
      return false;
    // In a supposition, "today" means nowadays: "if we still paid it today".
    if (id && meaning.direction == Meaning::Direction::kSame &&
        meaning.fields.grain == Grain::kDay && modality_of(parse, *id) == Modality::kSupposed)
      return false;
  }
  if (meaning.form == Meaning::Form::kOffset) {
    // Early in a year, what was done "this year" may have been done in the one just ended.
    const bool looks_back =
        tense == Tense::kPast || (id && parse.clauses[*id].aspect >= Aspect::kPerfect);
    if (meaning.period.unit == Grain::kYear && meaning.direction == Meaning::Direction::kSame &&
        time.origin == Origin::kDocumentDate && looks_back && today && today->month <= 2)
      return false;
    if (parse.folded(tokens.start) == "this" && meaning.period.unit == Grain::kDay) return false;
    if (tokens.size() > 1 || meaning.period.unit != Grain::kDay) return true;
    if (parse.folded(tokens.start - 1) == "of") return false;
    return meaning.direction != Meaning::Direction::kSame || tense == Tense::kPast ||
           (tense == Tense::kFuture && tokens.start > parse.clauses[*id].verb);
  }
  if (meaning.direction != Meaning::Direction::kUnstated || meaning.written.day) return true;
  return tense == Tense::kPast || tense == Tense::kFuture ||
         (tense == Tense::kPresent && parse.clauses[*id].aspect != Aspect::kNone);
}

// Whether the text has just moved to a time some weeks away, or is quoting words from another day.
// "On Saturday" and "yesterday" may then count from that time and not from the document's date.
bool has_left_today(const Analysis& analysis, const Time& time) {
  constexpr SentenceId kReach = 6;
  if (time.origin != Origin::kDocumentDate || time.meaning().root().fields.grain > Grain::kDay)
    return false;
  const auto id = static_cast<TimeId>(&time - analysis.times.data());
  for (TimeId other = id; other-- > 0;) {
    const Time& before = analysis.times[other];
    if (before.sentence + kReach < time.sentence) break;
    const Meaning& meaning = before.meaning();
    const bool is_weeks_off = meaning.form == Meaning::Form::kOffset && meaning.written.amount &&
                              meaning.period.unit >= Grain::kWeek && time.written.weekday;
    const bool opens_quotation =
        before.written.day && before.calendar != analysis.passage.today() &&
        analysis.parse(before.sentence).folded(before.expression->tokens.end) == ":";
    if (is_weeks_off || opens_quotation) return true;
  }
  return false;
}

bool is_exact(const Analysis& analysis, const Time& time) {
  return time.calendar && time.basis != Basis::kGuessed && time.mod.empty() &&
         !is_round_step(analysis, time);
}

// Whether the time becomes the story's current time: it says exactly when a clause happens, and is
// not a limit or an aside.
bool sets_the_scene(const Analysis& analysis, TimeId id) {
  const Time& time = analysis.times[id];
  const TimeRole& role = analysis.passage.role(id);
  const Parse& parse = analysis.parse(time.sentence);
  return is_exact(analysis, time) && !time.range_start && !role.starts_range &&
         is_one_of(role.preposition, {"", "in", "on", "at", "during"}) &&
         is_one_of(role.relation, {Relation::kObl, Relation::kOblUnmarked, Relation::kAdvmod}) &&
         !is_aside(parse, role.head);
}

bool is_counted_from_scenes(const Analysis& analysis, std::optional<TimeId> origin) {
  for (int step = 0; origin; ++step, origin = analysis.times[*origin].counted_from) {
    if (step == kLongestChain || !sets_the_scene(analysis, *origin)) return false;
  }
  return true;
}

}  // namespace

std::optional<CalendarTime> replacement_date(const Analysis& analysis, const Then& then) {
  if (!then.antecedent || is_guess(analysis, then)) return std::nullopt;
  const Antecedent& antecedent = *then.antecedent;
  if (antecedent.time) {
    if (!is_counted_from_scenes(analysis, antecedent.time)) return std::nullopt;
    return analysis.times[*antecedent.time].calendar;
  }
  // An event may lie before its reference time, so only the event's own date is used.
  const auto event =
      antecedent.kind == AntecedentKind::kNone ? std::nullopt : analysis.event_at(antecedent.word);
  const auto placed = event ? place_event(analysis, analysis.events[*event]) : std::nullopt;
  const bool is_firm = placed && placed->basis != Basis::kGuessed && placed->value &&
                       placed->value->grain <= Grain::kYear;
  return is_firm ? placed->value : std::nullopt;
}

std::optional<CalendarTime> replacement_date(const Analysis& analysis, const Time& time) {
  // A winter lies in two years.
  const bool is_winter = time.calendar && time.calendar->grain == Grain::kSeason &&
                         time.calendar->part == static_cast<int>(Season::kWinter);
  const bool is_firm = time.origin != Origin::kNone && is_exact(analysis, time) && !is_winter &&
                       names_one_occasion(analysis, time) && !has_left_today(analysis, time) &&
                       is_counted_from_scenes(analysis, time.counted_from);
  return is_firm ? time.calendar : std::nullopt;
}

}  // namespace thence::ide
