// The part of `date-typo` that finds an "am" or "pm" which contradicts the part of the day: "7 p.m.
// in the morning".
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/words.h"
#include "checks/assertion.h"
#include "checks/fixes/time_fixes.h"
#include "checks/rules/date_typo.h"
#include "checks/rules/zone_mismatch_fixes.h"
#include "text/token_patterns.h"

namespace thence::checks {
namespace {

// A part of the day, with the widest range of hours that it can fairly mean. Hours past 24 are in
// the next day.
struct DayPart {
  std::string_view words;
  std::string_view phrase;
  int first = 0;
  int end = 0;

  bool holds(int hour, int slack = 0) const {
    const auto within = [&](int each) { return each >= first - slack && each < end + slack; };
    return within(hour) || within(hour + 24);
  }
};

constexpr auto kParts = std::to_array<DayPart>({
    {"morning|mornings", "in the morning", 0, 12},
    {"afternoon|afternoons", "in the afternoon", 12, 20},
    {"evening|evenings", "in the evening", 15, 27},
    {"night|nights|tonight", "at night", 16, 30},
});
// How many hours a range may run past its part of the day: a morning's session may end at 1 pm.
constexpr int kOverrun = 3;

// The part of the day that these tokens name, if they name just one.
std::optional<std::pair<const DayPart*, TokenId>> part_named(const Parse& parse,
                                                             TokenRange tokens) {
  std::optional<std::pair<const DayPart*, TokenId>> found;
  for (const DayPart& part : kParts) {
    const auto token = find_any(parse, tokens, part.words);
    if (!token) continue;
    if (found) return std::nullopt;
    found.emplace(&part, *token);
  }
  return found;
}

// The hour of a clock time that is marked "am" or "pm".
std::optional<int> marked_hour(const CheckContext& context, TimeId id) {
  const Time& time = context.time(id);
  if (!time.written.clock || !time.calendar || time.impossible) return std::nullopt;
  std::string clock = fold(slice(context.parse_of(id).text, *time.written.clock));
  std::erase(clock, '.');
  return clock.ends_with("am") || clock.ends_with("pm") ? time.calendar->hour : std::nullopt;
}

int other_half(int hour) { return (hour + 12) % 24; }

// The other end of a range of clock times.
std::optional<TimeId> other_end(const CheckContext& context, TimeId id) {
  const bool opens = context.between(id, id + 1) && context.time(id + 1).range_start == id;
  const auto other = opens ? id + 1 : context.time(id).range_start;
  return other && context.time(*other).calendar && context.time(*other).calendar->hour
             ? other
             : std::nullopt;
}

Diagnostic& report(const CheckContext& context, TimeId id, const DayPart& part,
                   Findings& findings) {
  const Time& time = context.time(id);
  Diagnostic& found =
      findings.add(context.sentence(time.sentence).range(*time.written.clock),
                   fmt::format("{} is not {}.",
                               slice(context.parse_of(id).text, *time.written.clock), part.phrase));
  offer(found, change_time(context, id,
                           {.grain = Grain::kMinute,
                            .hour = other_half(*time.calendar->hour),
                            .minute = time.calendar->minute}));
  return found;
}

// The part of the day that is named for a range of times. It may stand earlier in the range's
// clause or, if that clause has no new subject, in the previous sentence.
std::optional<std::pair<const DayPart*, Place>> part_for_range(const CheckContext& context,
                                                               TimeId first, TimeId last) {
  const SentenceId sentence = context.time(first).sentence;
  const Parse& parse = context.parse(sentence);
  const TokenId start = context.tokens(first).start;
  if (const auto own = part_named(parse, {0, parse.size()})) {
    const TokenId word = own->second;
    const bool is_near = word < start ? parse.words[word].clause == parse.words[start].clause
                                      : word < context.tokens(last).end;
    if (!is_near) return std::nullopt;
    return std::pair(own->first, Place{sentence, word});
  }
  if (sentence == 0 || !context.in_one_paragraph(sentence - 1, sentence) ||
      std::ranges::any_of(context.times_in(sentence - 1),
                          [&](TimeId id) { return context.time(id).written.clock.has_value(); }))
    return std::nullopt;
  const Parse& before = context.parse(sentence - 1);
  const auto clause = parse.words[start].clause;
  const auto subject = clause ? parse.clauses[*clause].subject : std::nullopt;
  const bool goes_on =
      !subject || is_any(parse.folded(*subject), "it|this") ||
      (parse.words[*subject].pos == Pos::kNoun && has_any(before, parse.folded(*subject)));
  const auto earlier = goes_on ? part_named(before, {0, before.size()}) : std::nullopt;
  if (!earlier) return std::nullopt;
  return std::pair(earlier->first, Place{sentence - 1, earlier->second});
}

}  // namespace

void check_half_of_day(const CheckContext& context, TimeId id, Findings& findings) {
  const auto hour = marked_hour(context, id);
  if (!hour) return;
  const Time& time = context.time(id);
  const auto other = other_end(context, id);
  const auto is_contradicted = [&](const DayPart& part) {
    return !part.holds(*hour, other ? kOverrun : 0) && part.holds(other_half(*hour)) &&
           !is_cited_or_called_wrong(context, id);
  };
  // A time with a zone passes, since 7 pm in New York is morning somewhere else.
  if (const auto own = part_named(context.parse_of(id), context.tokens(id))) {
    if (!time.written.zone && is_contradicted(*own->first))
      report(context, id, *own->first, findings);
    return;
  }
  if (!other) return;
  // "12 am to 1 pm": many take 12 am for noon.
  constexpr int kLastAfternoonHour = 17;
  const int end = *context.time(*other).calendar->hour;
  if (*hour == 0 && *other > id && end >= 12 && end <= kLastAfternoonHour &&
      marked_hour(context, *other) &&
      minute_of_day(context.time(*other)) > minute_of_day(time) + 12 * 60 && !time.written.day &&
      !is_cited_or_called_wrong(context, id)) {
    Diagnostic& found = report(context, id, kParts[1], findings);
    found.message = "12 am is midnight. Is noon meant?";
    make_question(found);
    return;
  }
  // "The sale is on Saturday morning. It runs 9 am to 11 pm."
  const auto named = part_for_range(context, std::min(id, *other), std::max(id, *other));
  const int other_hour = *context.time(*other).calendar->hour;
  const bool stays_in_order =
      *other < id ? other_hour <= other_half(*hour) : other_half(*hour) <= other_hour;
  if (!named || !stays_in_order || !named->first->holds(other_hour) ||
      !is_contradicted(*named->first))
    return;
  // "Good morning", "from morning until late".
  const Place word = named->second;
  if (is_any(context.parse(word.sentence).folded(word.token - 1), "good|from|until|till|to|and"))
    return;
  Diagnostic& found = report(context, id, *named->first, findings);
  make_question(found);
  found.related.push_back({context.range(word), "The part of the day."});
}

}  // namespace thence::checks
