#include <fmt/core.h>

#include <algorithm>

#include "checks/ages.h"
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

using Kind = Milestone::Kind;

// When an age is held: at a time of the text, or else on the document's date.
struct Occasion {
  CalendarTime date;
  std::optional<TimeId> time;
};

struct Years {
  int least = 0;
  int most = 0;
};

Years age_at(const CalendarTime& birth, const CalendarTime& date, Age::Kind kind) {
  const int years = *date.year - *birth.year;
  if (kind != Age::Kind::kHeld) {
    // A party may be held a little before or after the day, across a New Year.
    const bool near_new_year =
        birth.month && date.month && std::abs(*birth.month - *date.month) > 9;
    return {years - near_new_year, years + near_new_year};
  }
  if (!birth.month || !date.month || (birth.month == date.month && (!birth.day || !date.day)))
    return {years - 1, years};
  // One born on a leap day may count from 28 February.
  if (birth.month == 2 && birth.day == 29 && date.month == 2 && date.day == 28)
    return {years - 1, years};
  const int age = years - (std::pair(date.month, date.day) < std::pair(birth.month, birth.day));
  return {age, age};
}

bool fits(const Age& age, const CalendarTime& birth, const CalendarTime& date) {
  const Years years = age_at(birth, date, age.kind);
  return years.least <= age.years.value + age.give && age.years.value - age.give <= years.most;
}

std::optional<CalendarTime> with_year(const Draft& draft, TimeId id) {
  auto date = firm_date(draft, id);
  const Time& time = draft.time(id);
  // "On Tuesday", in news, is within a week of the document's date.
  const bool recent = time.origin == Origin::kDocumentDate && time.written.weekday &&
                      !time.written.day && time.calendar;
  if (date && !date->year && time.basis != Basis::kGuessed) date = time.calendar;
  if (date && !date->year && recent) date = coarsened(*time.calendar, Grain::kYear);
  return date && date->year && date->grain <= Grain::kYear ? date : std::nullopt;
}

std::optional<Occasion> at_time(const Draft& draft, std::optional<TimeId> id) {
  const auto date = id ? with_year(draft, *id) : std::nullopt;
  return date ? std::optional(Occasion{*date, id}) : std::nullopt;
}

// A date that stands right beside the age: "in 1847, when she was 61", "her 90th birthday in 2013".
std::optional<TimeId> date_beside(const Draft& draft, SentenceId sentence, const Age& age) {
  const Parse& parse = draft.parse(sentence);
  for (const TimeId id : draft.times_in(sentence)) {
    const TokenRange tokens = draft.tokens(id);
    // "By 1970 he was forty."
    if (draft.time(id).calendar && draft.word_before(id) == "by" && tokens.end < age.phrase.start &&
        reads_as(parse, {tokens.end, age.phrase.start + 1}, ",? he|she|i was") &&
        parse.folded(age.phrase.start + 1) != "already")
      return id;
    if (!draft.time(id).calendar || !is_any(draft.word_before(id), "in|on") ||
        draft.role(id).starts_range || is_any(draft.word_after(id), "and|or"))
      continue;
    const bool before =
        tokens.end <= age.phrase.start &&
        reads_as(parse, {tokens.end, age.phrase.start}, ",|(|--? when? he|she|i?") &&
        (parse.folded(age.phrase.start - 2) == "when" ||
         parse.words[age.phrase.start].pos != Pos::kAux) &&
        !reads_up_to(parse, tokens.start, "born *? *? *? in|on");
    const bool after =
        tokens.start >= age.phrase.end &&
        reads_as(parse, {age.phrase.end, tokens.start}, "years? old? party|celebrations? ,? in|on");
    if (before || after) return id;
  }
  return std::nullopt;
}

std::optional<Occasion> occasion_of(const Draft& draft, SentenceId sentence, const Age& age,
                                    const Referent& who) {
  if (const auto beside = date_beside(draft, sentence, age)) return at_time(draft, beside);
  if (!age.clause) return std::nullopt;
  const Parse& parse = draft.parse(sentence);
  const Clause& clause = parse.clauses[*age.clause];
  if (!is_factual(parse, *age.clause)) return std::nullopt;
  const bool described =
      !is_any(parse.folded(age.phrase.start), "at|as|in|aged|age|was|is|turn*") &&
      age.kind == Age::Kind::kHeld;
  const auto& today = draft.analysis().date.value;
  if (parse.folded(clause.verb) == "born") {
    // "Ada, 70, was born in 1950" gives her age today, or at her death.
    const bool alive = described && today && today->year &&
                       !draft.milestones().find(Kind::kDeath, who, {sentence, 0});
    return alive ? std::optional(Occasion{day_of(*today)}) : std::nullopt;
  }
  if (const auto own = date_of(draft, sentence, *age.clause)) {
    // "Ada, 70, won the prize in 1990" gives her age today.
    const auto birth = draft.milestones().find(Kind::kBirth, who, {sentence, 0});
    const auto born = birth ? with_year(draft, birth->time) : std::nullopt;
    // "In 1990, the 40-year-old Ada won" is how a life is told, where no date makes it news.
    const bool told = !today && draft.tokens(*own).end <= age.phrase.start &&
                      parse.folded(age.phrase.end - 1) == "old" &&
                      parse.words[age.holder].pos == Pos::kPropn;
    const bool then = told || parse.folded(age.phrase.start - 1) == "then" ||
                      is_any(parse.folded(clause.verb), "died|passed");
    // With no date for today, only an age below that at the event is surely wrong.
    const auto event = with_year(draft, *own);
    const bool may_be_now =
        !born || (today && today->year ? fits(age, *born, *today)
                                       : !event || age.years.value >= *event->year - *born->year);
    if (described && !then && may_be_now) return std::nullopt;
    return at_time(draft, own);
  }
  const bool stated_alone = clause.verb == age.phrase.start;
  // "She was 70 when she retired in 1990."
  for (ClauseId other = 0; other < parse.clauses.size() && stated_alone; ++other) {
    const auto marker = parse.clauses[other].marker;
    if (marker && parse.folded(*marker) == "when" && parse.clauses[other].parent == age.clause) {
      if (const auto date = date_of(draft, sentence, other)) return at_time(draft, date);
      if (!is_any(parse.folded(parse.clauses[other].verb), "died|passed")) return std::nullopt;
    }
  }
  if (const Milestone* death = draft.milestones().find(Kind::kDeath, who, {sentence, 0})) {
    const bool dies_here =
        is_any(parse.folded(clause.verb), "died|dies|killed") ||
        reads_from(parse, clause.verb, "passed away") ||
        (stated_alone && parse.folded(clause.verb) == "lived") ||
        (stated_alone &&
         reads_from(parse, age.phrase.end,
                    "years? old? when|at the? time? of? he|she|his|her died|death"));
    const bool just_died = stated_alone && parse.clauses.size() == 1 &&
                           draft.time(death->time).sentence + 1 == sentence &&
                           !draft.time(death->time).range_start;
    const auto subject = referent_of_subject(draft.passage(), sentence, *age.clause);
    if ((dies_here || just_died) && subject && is_same(*subject, who))
      return at_time(draft, death->time);
  }
  // "She took office in 1990. She was 45."
  if (stated_alone && sentence > 0 && clause.tense == Tense::kPast &&
      reads_as(parse, {age.phrase.end, parse.size()}, "years? old? at? the? time? .") &&
      age.phrase.start <= 2 && draft.in_one_paragraph(sentence - 1, sentence)) {
    const Parse& previous = draft.parse(sentence - 1);
    const auto last = static_cast<ClauseId>(previous.clauses.size() - 1);
    if (previous.clauses.empty() || !is_main_line(previous, last) ||
        previous.folded(previous.clauses[last].verb) == "born")
      return std::nullopt;
    return at_time(draft, date_of(draft, sentence - 1, last));
  }
  const bool is_now =
      age.kind == Age::Kind::kHeld && stated_alone && clause.tense == Tense::kPresent &&
      (clause.type == ClauseType::kMain || clause.type == ClauseType::kRelative) &&
      !draft.sentence(sentence).is_quoted(age.phrase.start) && !entry_date(draft, sentence);
  return is_now && today && today->year ? std::optional(Occasion{day_of(*today)}) : std::nullopt;
}

// We may have taken one person for another, or one of two dates for the other.
bool fits_someone(const Draft& draft, const Age& age, const Milestone& birth,
                  const Occasion& occasion) {
  const auto fits_from = [&](const Milestone& other) {
    const bool begins =
        other.kind == birth.kind || (birth.kind != Kind::kBirth && other.kind > Kind::kDeath);
    const auto date = begins ? with_year(draft, other.time) : std::nullopt;
    return date && fits(age, *date, occasion.date);
  };
  return fits_from(birth) || std::ranges::any_of(draft.milestones().around(birth), fits_from);
}

const Milestone* beginning_of(const Draft& draft, const Age& age, const Referent& who,
                              Place place) {
  if (age.kind != Age::Kind::kAnniversary) {
    if (const Milestone* birth = draft.milestones().find(Kind::kBirth, who, place)) return birth;
  }
  if (is_any(draft.parse(place.sentence).folded(age.holder), "he|she|his|her|i|my")) return nullptr;
  const bool counts_years = age.kind != Age::Kind::kHeld ||
                            find_any(draft.parse(place.sentence),
                                     {age.years.tokens.end, age.years.tokens.end + 4}, "old");
  for (const Kind kind : {Kind::kFounding, Kind::kOpening, Kind::kCompletion}) {
    if (const Milestone* found = counts_years ? draft.milestones().find(kind, who, place) : nullptr)
      return found;
  }
  return nullptr;
}

void compare(const Draft& draft, SentenceId id, const Age& age, const Milestone& birth,
             const Occasion& occasion, Findings& findings) {
  const auto born = with_year(draft, birth.time);
  if (!born || occasion.time == birth.time || fits(age, *born, occasion.date)) return;
  const Years years = age_at(*born, occasion.date, age.kind);
  const bool person = birth.kind == Kind::kBirth;
  if (years.most < 1 || (person && years.least > 122) || owns_up(draft, id) ||
      has_any(draft.parse(id),
              "reckoning|reputed*|claimed|supposed*|alleged*|lied|character|role|played|plays")) {
    return;
  }
  const PlacedSentence& sentence = draft.sentence(id);
  const std::string span = years.most - years.least == 1
                               ? fmt::format("{} or {}", years.least, years.most)
                               : std::to_string((years.least + years.most) / 2);
  const std::string stated =
      age.give > 0 ? fmt::format("about {}", age.years.value) : std::to_string(age.years.value);
  Diagnostic& found =
      findings.add(sentence.range(age.phrase),
                   fmt::format("From the {} {} {} to {} is {} years, not {}.", name(birth.kind),
                               born->day ? "on" : "in", draft.prose(birth.time),
                               occasion.time ? draft.prose(*occasion.time) : "the document's date",
                               span, stated));

  found.related.push_back({draft.time(birth.time).range, fmt::format("The {}.", name(birth.kind))});
  if (occasion.time)
    found.related.push_back({draft.time(*occasion.time).range, "The date of this age."});
  if (age.give > 0) return;
  for (int value = years.least; value <= years.most && !age.years.tokens.empty(); ++value) {
    const std::string_view written =
        slice(sentence.parse->text, sentence.parse->span(age.years.tokens));
    found.fixes.push_back(
        change_to(sentence.range(age.years.tokens), numeral_like(written, value)));
  }
  const int slip = age.years.value - (years.least + years.most + 1) / 2;
  const CalendarTime moved = shifted(occasion.date, slip, Grain::kYear);
  // What has happened cannot be moved into the future.
  const auto is_to_come = [&](const CalendarTime& date) {
    const auto now = draft.now() ? interval_of(*draft.now()) : std::nullopt;
    const auto then = interval_of(date);
    return now && then && now->before(*then);
  };
  if (occasion.time && draft.time(*occasion.time).written.year &&
      (!is_to_come(moved) || is_to_come(occasion.date))) {
    offer(found, change_time(draft, *occasion.time, moved));
  }
  offer(found, change_time(draft, birth.time, shifted(*born, -slip, Grain::kYear)));
}

void check(const Draft& draft, SentenceId id, const Age& age, Findings& findings) {
  const auto who = referent_of(draft.passage(), {id, age.holder});
  const Milestone* birth = who ? beginning_of(draft, age, *who, {id, age.holder}) : nullptr;
  const auto occasion = birth ? occasion_of(draft, id, age, *who) : std::nullopt;
  if (occasion && !fits_someone(draft, age, *birth, *occasion))
    compare(draft, id, age, *birth, *occasion, findings);
}

// The lines of a record name nobody: "Born: 3 May 1920", "Died: 9 June 1990 (aged 70)".
bool check_record(const Draft& draft, SentenceId sentence, Findings& findings) {
  const Parse& parse = draft.parse(sentence);
  for (const TimeId id : draft.times_in(sentence)) {
    const auto [start, end] = draft.tokens(id);
    if (id == 0 || !reads_up_to(parse, start, "died|death :") ||
        !reads_from(parse, end, "(|, aged|age") || draft.time(id - 1).sentence + 2 < sentence ||
        !reads_up_to(draft.parse_of(id - 1), draft.tokens(id - 1).start, "born|birth :"))
      continue;
    const auto years = end + 2 < parse.size() ? numeral_at(parse, end + 2) : std::nullopt;
    const auto death = at_time(draft, id);
    if (!years || !death || is_any(parse.folded(years->tokens.end), "months|weeks|days|-"))
      continue;
    compare(draft, sentence, {.years = *years, .phrase = {end + 1, years->tokens.end}},
            {.time = id - 1}, *death, findings);
    return true;
  }
  return false;
}

void run(const Draft& draft, SentenceId id, Findings& findings) {
  if (check_record(draft, id, findings)) return;
  for (const Age& age : find_ages(draft.parse(id))) check(draft, id, age, findings);
}

}  // namespace

const Check kAgeMismatch{
    .name = "age-mismatch",
    .what = "Finds an age or an anniversary that disagrees with a birth or a founding.",
    .why =
        "The two are often paragraphs apart, where no one compares them. They are compared only "
        "if a name or a pronoun shows that both are about the same person or thing.",
    .flagged = "Ida Marsh was born in 1950. She died in 2010, «aged 70».",
    .accepted = "Ida Marsh was born in 1950. Her mother died in 2010, aged 88.",
    .run = run,
};

}  // namespace thence::checks
