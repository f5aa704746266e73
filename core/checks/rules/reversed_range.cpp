#include <fmt/core.h>

#include "base/capitalized.h"
#include "base/words.h"
#include "checks/conflict_explainer.h"
#include "checks/fixes/time_fixes.h"
#include "checks/gap.h"
#include "checks/registry.h"
#include "checks/rules/file_rules.h"

#include "checks/assertion.h"

#include "text/token_patterns.h"

namespace thence::checks {
namespace {

// The two ends of a range.
struct Ends {
  TimeId start = 0;
  TimeId end = 0;
};

// In seconds. A range of clock times that would be this long if it passed midnight is taken for a
// mistake.
constexpr double kLongestNight = 20.5 * 3600;

// Words which show that one date replaces another ("moved from 2019 to 2015"), or that the reverse
// order is intended.
constexpr std::string_view kChange =
    "went|turn*|page|pages|pp.|lines|nos.|mov*|chang*|revis*|resched*|postpon*|advanc*|brought|"
    "bring*|push*|pull*|shift*|switch*|correct*|amend*|alter*|updat*|redat*|backdat*|reset|jump*|"
    "travel*|transport*|rewind*|rewound|roll*|back|backward*|revers*|countdown|descending|newest|"
    "down|forward|earlier|fell|fall|falls|falling|fallen|drop*|declin*|decreas*|reduc*|cut|cuts|"
    "lower*|shr*|slid|slip*|shorten*|accelerat*|compar*|differen*|choos*|choice|versus|vs|vs.|"
    "ranging|ranged|varies|vary|varied|estimates|downgrad*|revert*";

// Whether the years are really quantities: "from 2010 to 1850 employees".
bool counts_things(const CheckContext& context, const Ends& ends) {
  const Parse& parse = context.parse_of(ends.end);
  const TokenId next = context.tokens(ends.end).end;
  if (context.time(ends.end).calendar->grain != Grain::kYear || next >= parse.size()) return false;
  return is_any(parse.folded(next), "bp|ah|cal|mya|ka|years|hours|hrs|gmt|utc|%|-") ||
         (parse.words[next].pos == Pos::kNoun &&
          context.tokens(ends.start).start >
              is_any(context.word_before(ends.start), "from|between") &&
          context.word_before(ends.end) != "-");
}

// Whether the years are really a phone number or a vote: "call 2019-1875", "passed by 1950–1820".
bool is_number_or_tally(const CheckContext& context, const Ends& ends) {
  const TokenRange start = context.tokens(ends.start);
  const Parse& parse = context.parse_of(ends.start);
  return start.size() == 1 && !context.time(ends.start).written.clock &&
         parse.folded(start.end) == "-" &&
         (context.word_before(ends.start) == "by" ||
          find_any(parse, tokens_before(start.start, 5),
                   "call|phone|telephone|tel|tel.|fax|dial") ||
          find_any(parse, tokens_before(start.start, 2),
                   "number|no.|serial|issn|ref|reference|vote|voted|score|scored"));
}

// Whether the two times really form a range. A dash may also separate a date from a remark, or two
// unrelated numbers.
bool reads_as_range(const CheckContext& context, const Ends& ends) {
  const Parse& parse = context.parse_of(ends.start);
  const TokenId joint = context.tokens(ends.start).end;
  const std::string_view before = context.word_before(ends.start);
  if (is_one_of(before, {"from", "between"})) return true;

  const bool closed = parse.folded(joint) == "-" && joint + 1 < parse.size() &&
                      parse.tokens[joint].span.end == parse.tokens[joint + 1].span.start;
  const bool finishes = context.word_after(ends.end).empty() ||
                        is_any(context.word_after(ends.end), ")|.|,|;|:|in|at");
  if (before == "(" || closed ||
      reads_up_to(parse, context.tokens(ends.start).start, "period|years of?"))
    return true;
  const Grain grain = context.time(ends.start).calendar->grain;
  if (grain != context.time(ends.end).calendar->grain) return false;
  const bool bare_years = grain == Grain::kYear && context.tokens(ends.start).start > 0 &&
                          !is_any(before, ",|:|during|ran|lasted|served");
  return finishes &&
         (parse.folded(joint) == "-" || (!bare_years && !is_any(before, "in|on|of|for|the")));
}

// Whether the years may be BC, which count down. A text about that era soon stops writing "BC".
bool may_be_bc(const CheckContext& context, const Ends& ends) {
  constexpr TimeId kReach = 40;
  const Time& start = context.time(ends.start);
  const Time& end = context.time(ends.end);
  if (start.calendar->year < 1 || end.meaning().number > 0 || start.calendar->month) return false;
  const auto last = std::min<std::size_t>(ends.end + kReach, context.analysis().times.size());
  for (TimeId id = ends.start - std::min(ends.start, kReach); id < last; ++id) {
    const auto& calendar = context.time(id).calendar;
    if (calendar && calendar->year && calendar->year < 1 &&
        year_bc(*calendar->year) * 3 > *end.calendar->year)
      return true;
  }
  return has_any(context.parse(end.sentence), "bc|b.c.|bce|bp|pharaoh|dynasty");
}

// Whether the range only looks reversed: "30–1 September" and "AD 40–1" are abbreviated, and
// "400–500 BC" is an estimate.
bool is_shorthand(const CheckContext& context, const Ends& ends, const Gap& gap) {
  const WrittenFields& start = context.time(ends.start).written;
  const WrittenFields& end = context.time(ends.end).written;
  if (!start.month != !end.month && gap.from.day > 24 && gap.to.day < 6) return true;
  // "15 March to 14 March" is a whole year.
  if (gap.cycle > 0 && gap.seconds == -kSecondsInDay && start.month && end.month) return true;
  if (!start.year || !end.year) return false;
  return end.year->size() == 1 ||
         (gap.from.year < 1 && year_bc(*gap.from.year) % 100 == 0 &&
          year_bc(*gap.to.year) % 100 == 0 && context.word_before(ends.start) != "from");
}

// Whether the end's time of day is before the start's, and nothing says that the range runs
// overnight.
bool clock_goes_back(const CheckContext& context, const Ends& ends, const Gap& gap) {
  if (gap.cycle != kSecondsInDay || gap.seconds >= 0) return false;
  const auto zone_of = [&](TimeId id) { return context.time(id).written.named_zone; };
  if (zone_of(ends.start) && zone_of(ends.start) != zone_of(ends.end)) return false;
  return !has_any(
      context.parse_of(ends.end),
      "next|following|overnight|night*|tomorrow|clocks|local|flight*|fly|flies|check*|hours");
}

bool clock_runs_backwards(const CheckContext& context, const Ends& ends, const Gap& gap) {
  return gap.cycle + gap.seconds >= kLongestNight && gap.to.hour >= 4 &&
         clock_goes_back(context, ends, gap);
}

bool is_marked(const CheckContext& context, TimeId id, std::string_view half) {
  const auto& span = context.time(id).written.clock;
  std::string clock = span ? fold(slice(context.parse_of(id).text, *span)) : "";
  std::erase(clock, '.');
  return clock.ends_with(half);
}

// The end whose "am" or "pm" is probably wrong, because the other would turn a very long night into
// hours of one day: "10 am to 4 am", "9 pm to noon". Ends before 3 am and starts before 7 am pass,
// since bars and trains keep such hours.
std::optional<TimeId> end_in_wrong_half(const CheckContext& context, const Ends& ends,
                                        const Gap& gap) {
  if (!clock_goes_back(context, ends, gap) || gap.seconds <= -12 * 3600) return std::nullopt;
  if (gap.from.hour >= 7 && gap.from.hour < 12 && gap.to.hour >= 3 &&
      is_marked(context, ends.end, "am"))
    return ends.end;
  // An evening start with an end at 10 or 11 am is suspect too, since a night shift ends earlier.
  if (gap.from.hour >= 16 && gap.to.hour >= 10 && gap.to.hour < 12 &&
      is_marked(context, ends.start, "pm") && is_marked(context, ends.end, "am") &&
      !context.time(ends.end).written.weekday && !context.time(ends.end).written.day)
    return ends.end;
  // An end at noon that names its own day is meant to be the next day's noon.
  const WrittenFields& end = context.time(ends.end).written;
  const bool is_dated = end.weekday || end.day;
  if (gap.to.hour >= 12 && is_marked(context, ends.start, "pm") && (!is_dated || gap.to.hour > 12))
    return ends.start;
  return std::nullopt;
}

void ask_about_half(const CheckContext& context, const Ends& ends, const Gap& gap, TimeId slip,
                    Findings& findings) {
  Gap overnight = gap;
  overnight.seconds += gap.cycle;
  Diagnostic& found =
      findings.add(context.time(ends.start).range.joined(context.time(ends.end).range),
                   fmt::format(R"(This ends before it starts, unless it lasts {}. Is "{}" meant?)",
                               overnight.describe(Grain::kHour), slip == ends.end ? "pm" : "am"));
  make_question(found);
  const CalendarTime& clock = slip == ends.end ? gap.to : gap.from;
  offer(found,
        change_time(
            context, slip,
            {.grain = Grain::kMinute, .hour = (*clock.hour + 12) % 24, .minute = clock.minute}));
}

std::optional<Fix> exchange(const CheckContext& context, const Ends& ends, const Gap& gap) {
  auto first = change_time(context, ends.start, gap.to);
  const auto second = change_time(context, ends.end, gap.from);
  if (!first || !second) return std::nullopt;
  first->title = "Exchange the start and the end";
  first->edits.insert(first->edits.end(), second->edits.begin(), second->edits.end());
  return first;
}

// Offers to move the end past the start. For a year it changes one digit, the likeliest typo:
// "1911–1974" for "1911–1874".
void offer_ends(const CheckContext& context, const Ends& ends, const Gap& gap, Diagnostic& found) {
  if (gap.from.grain < Grain::kDay && gap.cycle > 0) {
    const bool halves =
        is_any(context.parse_of(ends.end).folded(context.tokens(ends.end).end - 1), "am|a.m.|a.m");
    if (halves) offer(found, change_time(context, ends.end, shifted(gap.to, 12, Grain::kHour)));
    return;
  }
  if (gap.cycle > 0) {
    offer(found, change_time(context, ends.end, shifted(gap.to, 1, Grain::kMonth)));
    return;
  }
  for (const int years : {1, 10, 100, 1000}) {
    if (years * seconds_in(Grain::kYear) > -gap.seconds + kSecondsInDay) {
      offer(found, change_time(context, ends.end, shifted(gap.to, years, Grain::kYear)));
      return;
    }
  }
}

std::string message_of(const CheckContext& context, const Ends& ends, const Gap& gap) {
  return fmt::format(R"(this ends before it starts: "{}" is {} before "{}".)",
                     context.prose(ends.end),
                     gap.describe(gap.from.grain < Grain::kDay ? Grain::kHour : gap.from.grain),
                     context.prose(ends.start));
}

void offer_fixes(const CheckContext& context, const Ends& ends, const Gap& gap, Diagnostic& found) {
  offer(found, exchange(context, ends, gap));
  offer_ends(context, ends, gap, found);
}

void run(const CheckContext& context, SentenceId sentence, Findings& findings) {
  const Parse& parse = context.parse(sentence);
  for (const TimeId id : context.times_in(sentence)) {
    const Time& end = context.time(id);
    // "1986/87" is the name of one year.
    if (!end.range_start || !end.calendar || parse.text[end.expression->span.start - 1] == '/')
      continue;
    const Ends ends{*end.range_start, id};
    const Time& start = context.time(ends.start);
    if (start.meaning().form != Meaning::Form::kFields ||
        end.meaning().form != Meaning::Form::kFields)
      continue;
    const auto gap = gap_between(context, ends.start, ends.end);
    if (!gap) continue;
    const bool reversed = gap->is_reversed() || clock_runs_backwards(context, ends, *gap);
    const auto slip = reversed ? std::nullopt : end_in_wrong_half(context, ends, *gap);
    if (!reversed && !slip) continue;
    const TokenRange whole = context.tokens(ends.start).joined(context.tokens(ends.end));
    // With "to", a word such as "moved" counts anywhere earlier in the sentence. Otherwise it must
    // be close.
    const bool from_to = parse.folded(context.tokens(ends.start).end) == "to";
    // In "moves to 9:30–9:15" the whole range is the new value, so "moves" does not excuse it.
    const bool stands_apart = context.word_before(ends.start) == "(" ||
                              (is_any(context.word_before(ends.start), "to|for|at") && !from_to);
    const TokenRange cues{from_to ? 0 : tokens_before(whole.start, 3).start,
                          std::min(whole.end + 4, parse.size())};
    if (!reads_as_range(context, ends) || counts_things(context, ends) ||
        is_number_or_tally(context, ends) || is_cited(parse, whole) ||
        reads_from(parse, whole.end, ",|(|-- with? the? most? recent|latest *? first") ||
        (!stands_apart && find_any(parse, cues, kChange)) || is_shorthand(context, ends, *gap) ||
        may_be_bc(context, ends) || is_called_a_mistake(context, id)) {
      continue;
    }
    if (slip) {
      ask_about_half(context, ends, *gap, *slip, findings);
      continue;
    }
    offer_fixes(
        context, ends, *gap,
        findings.add(start.range.joined(end.range), capitalized(message_of(context, ends, *gap))));
  }
}

// Reports a start and an end that are stated separately: "began in 1995 and ended in 1990".
void explain(const CheckContext& context, const Conflict& conflict, Findings& findings) {
  const ConflictExplainer explainer(context, conflict);
  if (explainer.main().kind != Fact::Kind::kSpan) return;
  const auto start = explainer.time_at(explainer.from());
  const auto end = explainer.time_at(explainer.to());
  const auto gap = start && end ? gap_between(context, *start, *end) : std::nullopt;
  if (!gap || gap->seconds >= 0) {
    explainer.report(findings, explainer.range(explainer.main()),
                     fmt::format("this ends {}, before it starts {}.", explainer.at(explainer.to()),
                                 explainer.at(explainer.from())));
    return;
  }
  const Ends ends{*start, *end};
  Diagnostic& found =
      explainer.report(findings, context.time(*end).range, message_of(context, ends, *gap));
  if (start < end) offer_fixes(context, ends, *gap, found);
  if (!conflict.firm) drop_lone_fix(found);
}

}  // namespace

const Check kReversedRange{
    .name = "reversed-range",
    .what = "Finds a range, or a start and an end, in which the end comes first.",
    .why =
        "One of the two is mistyped, or they have changed places. Years BC, ranges over "
        "midnight or New Year, and a date that is moved to an earlier one all pass. "
        "Hours such as 10 am to 4 am, which look like a slip of am for pm, are a question.",
    .flagged = "She chaired the board from «2019 to 2015».",
    .accepted = "The deadline was brought forward from 2019 to 2015.",
    .run = run,
    .explain = explain,
    .run_on_file = check_ends_in_records,
};

}  // namespace thence::checks
