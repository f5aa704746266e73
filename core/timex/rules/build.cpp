#include "timex/rules/build.h"

#include <cmath>

namespace thence::grammar {
namespace {

template <typename T>
void fill(T& field, const T& other) {
  if (!field) field = other;
}

}  // namespace

Meaning number(double value) { return {.form = Form::kNumber, .number = value}; }

Meaning fields(const CalendarTime& time) { return {.form = Form::kFields, .fields = time}; }

Meaning duration(std::optional<double> amount, Grain unit) {
  return {.form = Form::kDuration, .period = {amount, unit}};
}

Meaning vague(Form form) { return {.form = form}; }

Meaning step(Origin origin, Direction direction, Grain grain) {
  Meaning meaning =
      offset(origin, direction, duration(direction == Direction::kSame ? 0 : 1, grain));
  meaning.fields.grain = grain;
  return meaning;
}

Meaning offset(Origin origin, Direction direction, Meaning length) {
  if (length.form != Form::kDuration || length.is_age || length.direction != Direction::kUnstated)
    return {};
  length.form = Form::kOffset;
  length.origin = origin;
  length.direction = direction;
  length.doubt = Doubt::kNone;
  const Period& period = length.period;
  const Grain unit = period.rest.empty() ? period.unit : period.rest.back().unit;
  // "A decade ago" names a year, not a decade.
  length.fields.grain = unit == Grain::kPartOfDay ? Grain::kDay : std::min(unit, Grain::kYear);
  // "A year and a half ago" names a month.
  const double amount = period.amount.value_or(0);
  if (origin == Origin::kDocumentDate && unit == Grain::kYear && amount != std::floor(amount))
    length.fields.grain = Grain::kMonth;
  return length;
}

Meaning sometime(Grain grain) {
  return offset(Origin::kStory, Direction::kSame, duration(std::nullopt, grain));
}

Meaning clock(const RuleMatch& m, int hour, int minute, bool am_pm_unknown) {
  Meaning meaning = fields({.grain = Grain::kMinute, .hour = hour, .minute = minute});
  meaning.am_pm_unknown = am_pm_unknown && hour >= 1 && hour <= 12;
  meaning.written.clock = m.span();
  return meaning;
}

Meaning with(Doubt doubt, Meaning meaning) {
  meaning.doubt = doubt;
  return meaning;
}

Meaning with(Modifier modifier, Meaning meaning) {
  meaning.modifier = modifier;
  return meaning;
}

Meaning sure(Meaning meaning) { return with(Doubt::kNone, std::move(meaning)); }

Meaning directed(const Meaning& which, Meaning meaning) {
  meaning.direction = which.direction;
  meaning.origin = which.origin;
  return meaning;
}

Meaning also_written(Meaning meaning, const WrittenFields& more) {
  WrittenFields& written = meaning.written;
  for (const auto field : {&WrittenFields::weekday, &WrittenFields::day, &WrittenFields::month,
                           &WrittenFields::year, &WrittenFields::clock, &WrittenFields::zone,
                           &WrittenFields::amount, &WrittenFields::unit, &WrittenFields::gloss}) {
    fill(written.*field, more.*field);
  }
  fill(written.named_weekday, more.named_weekday);
  fill(written.named_zone, more.named_zone);
  fill(written.bracketed_offset, more.bracketed_offset);
  return meaning;
}

Meaning merged(Meaning meaning, const Meaning& more) {
  CalendarTime& time = meaning.fields;
  time.grain = std::min(time.grain, more.fields.grain);
  for (const auto field :
       {&CalendarTime::year, &CalendarTime::month, &CalendarTime::day, &CalendarTime::part}) {
    fill(time.*field, more.fields.*field);
  }
  meaning.century_unwritten |= more.century_unwritten;
  return sure(also_written(std::move(meaning), more.written));
}

Meaning within(Meaning part, const Meaning& whole) {
  if (part.base || !whole.is_placed()) return {};
  part.base = std::make_shared<const Meaning>(whole);
  if (part.modifier == Modifier::kNone) part.modifier = whole.modifier;
  return sure(also_written(std::move(part), whole.written));
}

bool is_between(const Meaning& meaning, int least, int most) {
  return meaning.form == Form::kNumber && meaning.number >= least && meaning.number <= most &&
         meaning.number == std::floor(meaning.number);
}

int position_in(std::string_view word, std::initializer_list<std::string_view> list) {
  const auto* found = std::ranges::find(list, word);
  return found == list.end() ? 0 : static_cast<int>(found - list.begin()) + 1;
}

bool precedes_noun(const RuleMatch& m) {
  const Atom& next = m.after(m.after().text == "-" && m.after().attached ? 2 : 1);
  return next.is_word() && is_one_of(m.parse.words[next.token].pos, {Pos::kNoun, Pos::kPropn});
}

Tense tense_at(const RuleMatch& m) {
  const auto id = m.parse.words[m.atoms[m.whole.end - 1].token].clause;
  if (!id) return Tense::kNone;
  const Clause& clause = m.parse.clauses[*id];
  const bool foreseen = clause.modal && clause.aspect != Aspect::kPerfect &&
                        !is_one_of(m.parse.folded(*clause.modal), {"can", "could", "must"});
  return foreseen ? Tense::kFuture : m.parse.governing_tense(*id);
}

bool follows_date_cue(const RuleMatch& m) {
  const std::string_view word = m.before(m.before().text == ":" ? 2 : 1).text;
  return is_one_of(word,
                   {"on", "dated", "date", "due", "since", "until", "till", "before", "after",
                    "born", "died", "expires", "effective", "starting", "ending", "deadline"}) ||
         (word == "of" && m.before(2).text == "as");
}

bool follows_clock_cue(const RuleMatch& m) {
  const bool hedged = is_one_of(m.before().text, {"about", "around", "approximately", "exactly"});
  return is_one_of(m.before(hedged ? 2 : 1).text, {"at", "by", "until", "till", "from", "before",
                                                   "after", "between", "since", "@"});
}

}  // namespace thence::grammar
