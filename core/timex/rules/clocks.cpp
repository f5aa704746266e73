// Rules for clock times: "3:30 pm", "ten past nine", "0900 hours".
#include "calendar/english_names.h"
#include "timex/rules/build.h"

namespace thence::grammar {
namespace {

// "3:30" is doubtful without a cue, since scores, ratios, verses and running times have colons too.
Meaning with_colon(const RuleMatch& m) {
  Meaning meaning = clock(m, m.digits(0), m.digits(2), !m.word(0).starts_with('0'));
  if (m.has(4)) {
    meaning.fields.grain = Grain::kSecond;
    meaning.fields.second = m.digits(4);
  }
  if (m.width(0) > 2 || m.width(2) != 2 || m.has(3) != m.has(4) || (m.has(4) && m.width(4) != 2))
    return {};
  if (!exists(meaning.fields)) {
    return ONLY_IF(m.digits(0) < 30 && (m.digits(0) < 24 || m.digits(2) < 60),
                   with(m.before().text == "at" ? Doubt::kNone : Doubt::kGrave, meaning));
  }
  return with(
      follows_clock_cue(m) || (m.word(0).starts_with('0') && m.width(0) == 2 && m.digits(0) > 0)
          ? Doubt::kNone
          : Doubt::kGrave,
      meaning);
}

Meaning in_half_of_day(const RuleMatch& m, Meaning meaning, bool afternoon) {
  const int hour = *meaning.fields.hour;
  if (hour <= 12) meaning.fields.hour = hour % 12 + (afternoon ? 12 : 0);
  meaning.am_pm_unknown = false;
  meaning.written.clock = m.span();
  return sure(std::move(meaning));
}

// "Half past three", "ten to six".
Meaning around_hour(const RuleMatch& m, int minutes, int word_at) {
  const Meaning& hour = m[word_at + 2];
  const bool before = is_one_of(m.word(word_at), {"to", "before", "till"});
  if (hour.fields.minute != 0 || minutes > (before ? 29 : 40)) return {};
  const int value = *hour.fields.hour;
  const int earlier = value == 1 && hour.am_pm_unknown ? 12 : (value + 23) % 24;
  return clock(m, before ? earlier : value % 24, before ? 60 - minutes : minutes,
               hour.am_pm_unknown);
}

Meaning minutes_around_hour(const RuleMatch& m) {
  const bool past = m.word(2) == "past";
  // "Ten to twelve" is more often a range.
  const bool follows_cue = m.before().text == "at" ||
                           (m.atom(0).is_word() && is_one_of(m.before().text, {"by", "until"})) ||
                           (m.before(2).text == "it" && is_one_of(m.before().text, {"was", "is"}));
  const bool certain =
      past || m.has(1) || (follows_cue && !precedes_noun(m) && m.after().text != "per");
  return ONLY_IF(
      is_between(m[0], 1, 40) && certain && (m.has(1) || past || whole_number(m[0]) % 5 == 0),
      around_hour(m, whole_number(m[0]), 2));
}

// Whether a day and a month stand just before the match, with no year and no "at".
bool lacks_year(const RuleMatch& m) {
  constexpr std::uint32_t kReach = 4;
  for (std::uint32_t back = 1; back <= kReach; ++back) {
    const Atom& atom = m.before(back);
    if (month_named(atom.text)) return true;
    if (atom.text == "at" || (atom.is_digits() && atom.text.size() > 2)) break;
  }
  return false;
}

Meaning military(const RuleMatch& m) {
  const Meaning meaning = clock(m, m.digits(0) / 100, m.digits(0) % 100, false);
  const bool certain = m[1].form != Form::kNothing
                           ? m.atom(1).capitalised && m.width(1) > 2
                           : m.word(0).starts_with('0') || m.before().text == "at";
  // In "December 17, 2019 UTC", 2019 is a year and not 20:19. A quarter hour, such as "2015 UTC",
  // is taken for a clock time.
  const bool is_year = m.word(0).starts_with("20") && m.digits(0) % 100 % 15 != 0 && lacks_year(m);
  if (m.width(0) != 4 || !exists(meaning.fields) || !certain || is_year) return {};
  Meaning zoned = also_written(meaning, m[1].written);
  zoned.fields.utc_offset = m[1].fields.utc_offset;
  if (m[1].written.zone) zoned.written.clock = m.span(0);
  return zoned;
}

constexpr Rule kRules[] = {
    {kHour, "<number>",
     [](const RuleMatch& m) {
       return ONLY_IF(is_between(m[0], 1, 12) && m.whole.size() == 1 &&
                          (m.atom(0).is_word() || m.width(0) < 3),
                      clock(m, whole_number(m[0]), 0, true));
     },
     "11 am = 2024-03-15T11:00"},
    {kHour, "# ~. ~#",
     [](const RuleMatch& m) {
       return ONLY_IF(m.digits(0) <= 24 && m.width(0) < 3 && m.width(2) == 2,
                      clock(m, m.digits(0), m.digits(2), true));
     },
     "2.30pm = 2024-03-15T14:30; 19.42 = none"},
    {kHour, "<hour> -|oh? <number>",
     [](const RuleMatch& m) {
       return ONLY_IF(m.parts[0].atoms.size() == 1 && m.atom(0).is_word() && m.atom(2).is_word() &&
                          is_between(m[2], m.word(1) == "oh" ? 1 : 10, 59),
                      clock(m, *m[0].fields.hour, whole_number(m[2]), true));
     },
     "five-thirty tomorrow evening = 2024-03-16T17:30"},
    {kHalfDay, "am|a.m|pm|p.m",
     [](const RuleMatch& m) {
       return ONLY_IF(m.word(0) != "am" || m.after().text != "i",
                      number(m.word(0).starts_with('p')));
     },
     "8 p.m. = 2024-03-15T20:00"},
    {kHalfDay, "a|p ~. m", [](const RuleMatch& m) { return number(m.word(0) == "p"); },
     "5 p. m = 2024-03-15T17:00"},

    {kClock, "# ~: ~# ~:? ~#?", with_colon,
     "at 14:30 = 2024-03-15T14:30; at 25:10 = 2024-03-15T25:10; 3:1 = none"},
    {kClock, "<hour>|<clock> .? <half-day>",
     [](const RuleMatch& m) {
       return ONLY_IF(!m.has(1) || m.atom(2).attached, in_half_of_day(m, m[0], m[2].number != 0));
     },
     "7:56:30 pm = 2024-03-15T19:56:30; 12 am = 2024-03-15T00:00"},
    {kClock, "<clock> ~a|p",
     [](const RuleMatch& m) {
       // "5p" is a price, and "3:16a" half a verse.
       return ONLY_IF(m[0].am_pm_unknown && (m.word(1) == "p" || follows_clock_cue(m)),
                      in_half_of_day(m, m[0], m.word(1) == "p"));
     },
     "5:30p = 2024-03-15T17:30"},
    {kClock, "# <half-day>",
     [](const RuleMatch& m) {
       const Meaning meaning = clock(m, m.digits(0) / 100, m.digits(0) % 100, true);
       // "1010 AM" is a radio station.
       return ONLY_IF(m.width(0) < 5 && meaning.am_pm_unknown && exists(meaning.fields) &&
                          (m.atom(1).attached || follows_clock_cue(m)),
                      in_half_of_day(m, meaning, m[1].number != 0));
     },
     "530pm = 2024-03-15T17:30"},
    {kClock, "# <half-day>",
     [](const RuleMatch& m) {
       return ONLY_IF(m.digits(0) > 12 && m.digits(0) < 24 && follows_clock_cue(m),
                      clock(m, m.digits(0), 0, false));
     },
     "at 14 am = 2024-03-15T14:00"},
    {kClock, "half <hour>",
     [](const RuleMatch& m) {
       return ONLY_IF(follows_clock_cue(m) && m.atom(1).is_word() && m[1].fields.minute == 0 &&
                          !precedes_noun(m),
                      clock(m, *m[1].fields.hour, 30, true));
     },
     "at half seven = 2024-03-15T07:30"},
    {kClock, "<hour> ~-? ~ish",
     [](const RuleMatch& m) { return with(Modifier::kAbout, with(Doubt::kGrave, m[0])); },
     "11ish = 2024-03-15T11:00"},
    {kClock, "<hour> o? '? clock|oclock",
     [](const RuleMatch& m) {
       return ONLY_IF(m.has(1) == (m.word(3) == "clock"),
                      clock(m, *m[0].fields.hour, *m[0].fields.minute, true));
     },
     "ten o'clock = 2024-03-15T10:00"},
    {kClock, "<hour>? noon|midday|noontime|midnight",
     [](const RuleMatch& m) {
       return ONLY_IF(!m.has(0) || m[0].fields.hour == 12,
                      with(Doubt::kSlight, clock(m, m.word(1) == "midnight" ? 24 : 12, 0, false)));
     },
     "noon = 2024-03-15T12:00; midnight = 2024-03-15T24:00"},
    {kClock, "a? half|quarter -? past|after|to|before|till -? <hour>|<clock>",
     [](const RuleMatch& m) {
       return ONLY_IF(m.word(3) == "past" || (m.word(1) == "quarter" &&
                                              (follows_clock_cue(m) || !m.after().is_word())),
                      around_hour(m, m.word(1) == "half" ? 30 : 15, 3));
     },
     "half past three = 2024-03-15T15:30; at a quarter to ten = 2024-03-15T09:45"},
    {kClock, "<number> minute|minutes? past|to|before -? <hour>|<clock>", minutes_around_hour,
     "ten past nine = 2024-03-15T09:10; ten past midnight = 2024-03-15T00:10; "
     "it was ten to eleven = 2024-03-15T10:50"},
    {kClock, "# ~h ~#",
     [](const RuleMatch& m) {
       return ONLY_IF(
           m.width(2) == 2 && m.digits(0) < 24 && m.digits(2) < 60 && follows_clock_cue(m),
           clock(m, m.digits(0), m.digits(2), false));
     },
     "at 14h30 = 2024-03-15T14:30"},
    {kClock, "#",
     [](const RuleMatch& m) {
       return ONLY_IF(m.width(0) == 4 && m.word(0).starts_with('0') && m.digits(0) % 100 < 60 &&
                          follows_clock_cue(m) && !m.after().is_digits(),
                      clock(m, m.digits(0) / 100, m.digits(0) % 100, false));
     },
     "at 0630 = 2024-03-15T06:30"},
    {kClock, "# hours|hrs|<zone>", military,
     "0900 hours = 2024-03-15T09:00; 1430 GMT = 2024-03-15T14:30Z; "
     "December 17, 2019 UTC = 2019-12-17; 5 May at 2019 UTC = 2024-05-05T20:19Z"},
    {kClock, "<clock> hours|hrs|h",
     [](const RuleMatch& m) {
       return ONLY_IF(m.atom(0).is_digits() && m.atoms[m.whole.start + 1].text == ":", sure(m[0]));
     },
     "14:30 hrs = 2024-03-15T14:30"},

    {kClock, "<clock> ~.|, ~#",
     [](const RuleMatch& m) {
       return ONLY_IF(m[0].fields.second && (m.word(1) == "." || m.width(2) == 3), m[0]);
     },
     "09:15:02.125 = 2024-03-15T09:15:02; 09:15:02,125 = 2024-03-15T09:15:02"},
};

}  // namespace

std::span<const Rule> clock_rules() { return kRules; }

}  // namespace thence::grammar
