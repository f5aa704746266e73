#include <fmt/core.h>

#include "base/words.h"
#include "checks/findings.h"
#include "checks/fixes/rewrite.h"
#include "checks/gap.h"
#include "checks/registry.h"
#include "checks/stretch.h"
#include "checks/voice.h"
#include "text/wording.h"

namespace thence::checks {
namespace {

// A range of clock times that would have to last this long to pass midnight is a slip.
constexpr double kLongestNight = 20.5 * 3600;

// One date is exchanged for another, or the order is meant.
constexpr std::string_view kChange =
    "went|turn*|page|pages|pp.|lines|nos.|mov*|chang*|revis*|resched*|postpon*|advanc*|brought|"
    "bring*|push*|pull*|shift*|switch*|correct*|amend*|alter*|updat*|redat*|backdat*|reset|jump*|"
    "travel*|transport*|rewind*|rewound|roll*|back|backward*|revers*|countdown|descending|newest|"
    "down|forward|earlier|fell|fall|falls|falling|fallen|drop*|declin*|decreas*|reduc*|cut|cuts|"
    "lower*|shr*|slid|slip*|shorten*|accelerat*|compar*|differen*|choos*|choice|versus|vs|vs.|"
    "ranging|ranged|varies|vary|varied|estimates|downgrad*|revert*";

// "From 2010 to 1850 employees".
bool counts_things(const Draft& draft, const Stretch& stretch) {
  const Parse& parse = draft.parse_of(stretch.end);
  const TokenId next = draft.tokens(stretch.end).end;
  if (draft.time(stretch.end).calendar->grain != Grain::kYear || next >= parse.size()) return false;
  return is_any(parse.folded(next), "bp|ah|cal|mya|ka|years|hours|hrs|gmt|utc|%|-") ||
         (parse.words[next].pos == Pos::kNoun && opener_of(draft, stretch) > 0 &&
          draft.word_before(stretch.end) != "-");
}

// "Call 2019-1875", "passed by 1950–1820".
bool is_number_or_tally(const Draft& draft, const Stretch& stretch) {
  const TokenRange start = draft.tokens(stretch.start);
  const Parse& parse = draft.parse_of(stretch.start);
  return start.size() == 1 && parse.folded(start.end) == "-" &&
         (draft.word_before(stretch.start) == "by" ||
          find_any(parse, tokens_before(start.start, 5),
                   "call|phone|telephone|tel|tel.|fax|dial") ||
          find_any(parse, tokens_before(start.start, 2),
                   "number|no.|serial|issn|ref|reference|vote|voted|score|scored"));
}

// A dash also parts a date from a remark, and two numbers from each other.
bool reads_as_range(const Draft& draft, const Stretch& stretch) {
  const Parse& parse = draft.parse_of(stretch.start);
  const TokenId joint = draft.tokens(stretch.start).end;
  const std::string_view before = draft.word_before(stretch.start);
  if (is_one_of(before, {"from", "between"})) return true;

  const bool closed = parse.folded(joint) == "-" && joint + 1 < parse.size() &&
                      parse.tokens[joint].span.end == parse.tokens[joint + 1].span.start;
  const bool ends = draft.word_after(stretch.end).empty() ||
                    is_any(draft.word_after(stretch.end), ")|.|,|;|:|in|at");
  if (before == "(" || closed ||
      reads_up_to(parse, draft.tokens(stretch.start).start, "period|years of?"))
    return true;
  const Grain grain = draft.time(stretch.start).calendar->grain;
  if (grain != draft.time(stretch.end).calendar->grain) return false;
  const bool bare_years = grain == Grain::kYear && draft.tokens(stretch.start).start > 0 &&
                          !is_any(before, ",|:|during|ran|lasted|served");
  return ends &&
         (parse.folded(joint) == "-" || (!bare_years && !is_any(before, "in|on|of|for|the")));
}

// Years before Christ count down, and a text about them soon leaves out the "BC".
bool may_be_before_christ(const Draft& draft, const Stretch& stretch) {
  constexpr TimeId kReach = 40;
  const Time& start = draft.time(stretch.start);
  const Time& end = draft.time(stretch.end);
  if (start.calendar->year < 1 || end.meaning().number > 0 || start.calendar->month) return false;
  const auto last = std::min<std::size_t>(stretch.end + kReach, draft.analysis().times.size());
  for (TimeId id = stretch.start - std::min(stretch.start, kReach); id < last; ++id) {
    const auto& calendar = draft.time(id).calendar;
    if (calendar && calendar->year && calendar->year < 1 &&
        year_bc(*calendar->year) * 3 > *end.calendar->year)
      return true;
  }
  return has_any(draft.parse(end.sentence), "bc|b.c.|bce|bp|pharaoh|dynasty");
}

// "30–1 September" and "AD 40–1" are cut short, and "400–500 BC" is an estimate.
bool is_shorthand(const Draft& draft, const Stretch& stretch, const Gap& gap) {
  const WrittenFields& start = draft.time(stretch.start).written;
  const WrittenFields& end = draft.time(stretch.end).written;
  if (!start.month != !end.month && gap.from.day > 24 && gap.to.day < 6) return true;
  // "15 March to 14 March" is a whole year.
  if (gap.cycle > 0 && gap.seconds == -kSecondsInDay && start.month && end.month) return true;
  if (!start.year || !end.year) return false;
  return end.year->size() == 1 ||
         (gap.from.year < 1 && year_bc(*gap.from.year) % 100 == 0 &&
          year_bc(*gap.to.year) % 100 == 0 && draft.word_before(stretch.start) != "from");
}

bool clock_runs_backwards(const Draft& draft, const Stretch& stretch, const Gap& gap) {
  if (gap.cycle != kSecondsInDay || gap.seconds >= 0 || gap.cycle + gap.seconds < kLongestNight)
    return false;
  if (gap.to.hour < 4) return false;
  const auto zone_of = [&](TimeId id) { return draft.time(id).written.named_zone; };
  if (zone_of(stretch.start) && zone_of(stretch.start) != zone_of(stretch.end)) return false;
  return !has_any(
      draft.parse_of(stretch.end),
      "next|following|overnight|night*|tomorrow|clocks|local|flight*|fly|flies|check*|hours");
}

std::optional<Fix> exchange(const Draft& draft, const Stretch& stretch, const Gap& gap) {
  auto first = change_time(draft, stretch.start, gap.to);
  const auto second = change_time(draft, stretch.end, gap.from);
  if (!first || !second) return std::nullopt;
  first->title = "Exchange the start and the end";
  first->edits.insert(first->edits.end(), second->edits.begin(), second->edits.end());
  return first;
}

// The likeliest slip in a year is one digit: "1911–1874" for "1911–1974".
void offer_ends(const Draft& draft, const Stretch& stretch, const Gap& gap, Diagnostic& found) {
  if (gap.from.grain < Grain::kDay && gap.cycle > 0) {
    const bool halves = is_any(
        draft.parse_of(stretch.end).folded(draft.tokens(stretch.end).end - 1), "am|a.m.|a.m");
    if (halves) offer(found, change_time(draft, stretch.end, shifted(gap.to, 12, Grain::kHour)));
    return;
  }
  if (gap.cycle > 0) {
    offer(found, change_time(draft, stretch.end, shifted(gap.to, 1, Grain::kMonth)));
    return;
  }
  for (const int years : {1, 10, 100, 1000}) {
    if (years * seconds_in(Grain::kYear) > -gap.seconds + kSecondsInDay) {
      offer(found, change_time(draft, stretch.end, shifted(gap.to, years, Grain::kYear)));
      return;
    }
  }
}

void run(const Draft& draft, SentenceId sentence, Findings& findings) {
  for (const Stretch& stretch : find_stretches(draft, sentence)) {
    const Time& start = draft.time(stretch.start);
    const Time& end = draft.time(stretch.end);
    if (start.meaning().form != Meaning::Form::kFields ||
        end.meaning().form != Meaning::Form::kFields)
      continue;
    const auto gap = gap_between(draft, stretch.start, stretch.end);
    if (!gap || !(gap->is_reversed() || clock_runs_backwards(draft, stretch, *gap))) continue;
    const Parse& parse = draft.parse(end.sentence);
    if (stretch.kind != Stretch::Kind::kTold) {
      const bool bracketed = draft.word_before(stretch.start) == "(";
      const TokenRange whole = draft.tokens(stretch.start).joined(draft.tokens(stretch.end));
      // Only "from … to" tells of a change from afar.
      const bool from_to = parse.folded(draft.tokens(stretch.start).end) == "to";
      const TokenRange cues{from_to ? 0 : tokens_before(whole.start, 3).start,
                            std::min(whole.end + 4, parse.size())};
      if (!reads_as_range(draft, stretch) || counts_things(draft, stretch) ||
          is_number_or_tally(draft, stretch) || is_cited(parse, whole) ||
          reads_from(parse, whole.end, ",|(|-- with? the? most? recent|latest *? first") ||
          (!bracketed && find_any(parse, cues, kChange))) {
        continue;
      }
    } else if ((gap->from.grain < Grain::kDay && has_any(parse, "land*|arriv*")) ||
               has_any(parse, "then|later|subsequently")) {
      // A journey may cross zones, and an order that is put in words is for order-conflict.
      continue;
    }
    if (is_shorthand(draft, stretch, *gap) || may_be_before_christ(draft, stretch) ||
        owns_up(draft, end.sentence))
      continue;

    const bool together = stretch.kind != Stretch::Kind::kTold;
    Diagnostic& found = findings.add(
        together ? start.range.joined(end.range) : end.range,
        fmt::format(R"(This ends before it starts: "{}" is {} before "{}".)",
                    draft.prose(stretch.end),
                    gap->describe(gap->from.grain < Grain::kDay ? Grain::kHour : gap->from.grain),
                    draft.prose(stretch.start)));
    if (!together) found.related.push_back({start.range, "The start."});
    offer(found, exchange(draft, stretch, *gap));
    offer_ends(draft, stretch, *gap, found);
  }
}

}  // namespace

const Check kReversedRange{
    .name = "reversed-range",
    .what = "Finds a range, or a start and an end, in which the end comes first.",
    .why =
        "One of the two is mistyped, or they have changed places. Years BC, ranges over "
        "midnight or New Year, and a date that is moved to an earlier one all pass.",
    .flagged = "She chaired the board from «2019 to 2015».",
    .accepted = "The deadline was brought forward from 2019 to 2015.",
    .run = run,
};

}  // namespace thence::checks
