// Times of day, by the clock or by the part of the day, with their zones and their dates.
#include "calendar/english_names.h"
#include "timex/rules/build.h"

namespace thence::grammar {
namespace {

// Whether a number such as 9.45 is a price: "the shares closed at 9.45", against "the shop closed
// at 9.45".
bool is_price(const RuleMatch& m) {
  constexpr std::uint32_t kReach = 12;
  if (m.whole.size() != 3 || m.atoms[m.whole.start + 1].text != ".") return false;
  if (m.after().text == "," && is_one_of(m.after(2).text, {"up", "down"})) return true;
  if (tense_at(m) == Tense::kFuture) return false;
  for (std::uint32_t back = 1; back <= kReach; ++back) {
    if (is_one_of(m.before(back).text, {"market", "exchange", "talks", "meeting"})) break;
    if (is_one_of(m.before(back).text,
                  {"share",  "shares", "stock",  "stocks", "index",   "price",   "prices",
                   "priced", "dollar", "euro",   "yen",    "futures", "bond",    "bonds",
                   "yield",  "rate",   "traded", "quoted", "valued",  "settled", "unchanged"}))
      return true;
  }
  return false;
}

Meaning part_of_day(const RuleMatch& m) {
  const int position =
      position_in(m.word(0), {"morning", "afternoon", "evening", "night", "daytime", "forenoon",
                              "dawn", "daybreak", "dusk", "nightfall"});
  constexpr std::array kParts{0, 1, 2, 3, 4, 0, 0, 0, 2, 2};
  return fields(
      {.grain = Grain::kPartOfDay, .part_of_day = static_cast<PartOfDay>(kParts[position - 1])});
}

Meaning today(Direction direction = Direction::kSame) {
  return step(Origin::kDocumentDate, direction, Grain::kDay);
}

Meaning tonight(const RuleMatch&) {
  return within(fields({.grain = Grain::kPartOfDay, .part_of_day = PartOfDay::kNight}), today());
}

Meaning on_day(const Meaning& time, const Meaning& date) {
  return ONLY_IF(is_day(date), within(time, date));
}

// Next to a date that already has a year, "at 2215" is a clock time.
Meaning four_digits_on(const RuleMatch& m, int at, const Meaning& date) {
  if (m.width(at) != 4 || !date.written.year || !date.written.day) return {};
  Meaning time = clock(m, m.digits(at) / 100, m.digits(at) % 100, false);
  time.written.clock = m.span(at);
  return ONLY_IF(exists(time.fields) && !precedes_noun(m), on_day(time, date));
}

// Combines a clock time with a part of the day, which settles am or pm: "eight" and "last night".
Meaning during(Meaning time, const Meaning& part) {
  if (!time.fields.hour || time.base || !part.fields.part_of_day) return {};
  const int hour = *time.fields.hour;
  const bool small_hours = part.fields.part_of_day == PartOfDay::kNight && hour % 12 < 5;
  if (time.am_pm_unknown) {
    time.fields.hour =
        hour % 12 + (part.fields.part_of_day == PartOfDay::kMorning || small_hours ? 0 : 12);
  }
  time.am_pm_unknown = false;
  if (!part.base) return sure(time);
  // Two o'clock "last night" was this morning.
  const bool past_midnight = small_hours && time.fields.hour < 12 &&
                             part.base->form == Form::kOffset &&
                             part.base->origin == Origin::kDocumentDate;
  return within(time, past_midnight
                          ? within(step(Origin::kNone, Direction::kLater, Grain::kDay), *part.base)
                          : *part.base);
}

Meaning zoned(const Meaning& time, const Meaning& zone) {
  Meaning meaning = sure(also_written(time, zone.written));
  meaning.fields.utc_offset = zone.fields.utc_offset;
  // A time with a zone and no am or pm is on the 24-hour clock.
  meaning.am_pm_unknown = false;
  return ONLY_IF(time.fields.hour && !time.written.zone, meaning);
}

// "At 4 CET", "4ET/3CT". It needs such a context, since "12PT" is a font size and "3 MT" a weight.
Meaning bare_hour_in_zone(const RuleMatch& m) {
  const auto is_zone = [&](const Atom& atom) {
    return atom.is_word() && atom.text.size() > 1 &&
           is_ascii_upper(m.parse.text[atom.span.end - 1]) && zone_named(atom.text);
  };
  const auto is_other_zone = [&](const Atom& atom) {
    return is_zone(atom) && atom.text != m.word(1);
  };
  const auto is_joint = [](const Atom& atom) { return is_one_of(atom.text, {"/", ",", "|"}); };
  const bool listed = (is_joint(m.before()) && is_other_zone(m.before(2))) ||
                      (is_joint(m.after()) && m.after(2).is_digits() && is_other_zone(m.after(3)));
  Meaning meaning = zoned(m[0], m[1]);
  meaning.am_pm_unknown = m[0].am_pm_unknown && !m.word(0).starts_with('0');
  return ONLY_IF(m.whole.size() == 2 && m.atom(0).is_digits() && is_zone(m.atom(1)) &&
                     (listed || (m.before().text == "at" && m.width(1) > 2 && !precedes_noun(m))),
                 meaning);
}

Meaning with_bracketed_zone(const RuleMatch& m) {
  if (!m[0].written.zone) return zoned(m[0], m[2]);
  Meaning meaning = m[0];
  meaning.written.gloss = m[2].written.zone;
  meaning.written.bracketed_offset = m[2].fields.utc_offset;
  if (!meaning.fields.utc_offset) meaning.fields.utc_offset = m[2].fields.utc_offset;
  return ONLY_IF(!m[0].written.gloss, meaning);
}

constexpr Rule kRules[] = {
    {kPartOfDay, "morning|afternoon|evening|night|daytime|forenoon|dawn|daybreak|dusk|nightfall",
     part_of_day, "Tuesday evening = 2024-03-12TEV"},
    {kPartOfDay, "<edge> <part-of-day> hours?",
     [](const RuleMatch& m) { return with(m[0].modifier, m[1]); },
     "mid-afternoon yesterday = 2024-03-14TAF"},

    {kTime, "<clock>",
     [](const RuleMatch& m) {
       const bool is_race_time =
           m.before().text == "in" ||
           (m.before().text == "of" && is_one_of(m.before(2).text, {"time", "record", "best"}));
       return ONLY_IF(!is_race_time || m[0].doubt != Doubt::kGrave, m[0]);
     },
     "3pm = 2024-03-15T15:00; won in 2:05:30 = none"},
    {kTime, "<hour>",
     [](const RuleMatch& m) {
       const bool ends = !m.after().is_word() ||
                         is_one_of(m.after().text, {"sharp", "on", "and", "when", "with"});
       return ONLY_IF(m.before().text == "at" && ends && !is_price(m) &&
                          (m.whole.size() == 1 || m.atom(0).is_word() ||
                           m.atoms[m.whole.end - 1].text.ends_with('0') ||
                           m.atoms[m.whole.end - 1].text.ends_with('5')),
                      with(Doubt::kGrave, m[0]));
     },
     "at nine = 2024-03-15T09:00"},
    {kTime, "<time> ,? <zone>",
     [](const RuleMatch& m) {
       return ONLY_IF(!m.has(1) || m.after().text != ",", zoned(m[0], m[2]));
     },
     "3pm EST = 2024-03-15T15:00-05:00"},
    {kTime, "<time> ( <zone> )", with_bracketed_zone,
     "9:00 (CET) = 2024-03-15T09:00+01:00; 04:12 EDT (UTC-5) = 2024-03-15T04:12-04:00"},
    {kTime, "<hour> <zone>",
     [](const RuleMatch& m) {
       return ONLY_IF(m.whole.size() > 3 && m.width(1) > 2, zoned(m[0], m[1]));
     },
     "14.30 GMT = 2024-03-15T14:30Z"},
    {kTime, "<hour> <zone>", bare_hour_in_zone,
     "at 4 CET = 2024-03-15T16:00+01:00; 4ET/3CT = 2024-03-15T16:00 2024-03-15T15:00; 12PT = none"},
    {kTime, "about|around|approximately|roughly <time>",
     [](const RuleMatch& m) {
       return ONLY_IF(m[1].written.clock.has_value(), with(Modifier::kAbout, m[1]));
     },
     "around 9 pm = 2024-03-15T21:00"},

    {kTime, "the? <part-of-day>",
     [](const RuleMatch& m) {
       const bool has_cue =
           is_one_of(m.before().text, {"in", "at", "during", "by", "until"}) && !precedes_noun(m);
       Meaning meaning = with(has_cue ? Doubt::kSlight : Doubt::kGrave, m[1]);
       // "They marched at night" describes a habit, not one night.
       if (m.word(1) == "daytime" ||
           (m.word(1) == "night" && !m.has(0) && !m.before(2).is_digits()))
         meaning.form = Form::kSet;
       return meaning;
     },
     "in the morning = 2024-03-15TMO"},
    {kTime, "tonight|tonite", tonight, "tonight = 2024-03-15TNI"},
    {kTime, "to ~- ~night", tonight, "to-night = 2024-03-15TNI"},
    {kTime, "overnight",
     [](const RuleMatch&) {
       return with(Doubt::kGrave,
                   fields({.grain = Grain::kPartOfDay, .part_of_day = PartOfDay::kNight}));
     },
     "overnight = 2024-03-15TNI"},
    {kTime, "<which> <part-of-day>",
     [](const RuleMatch& m) {
       const Origin origin = m.word(0) == "next" ? Origin::kStory : m[0].origin;
       return ONLY_IF(m.word(0) != "the" || m.atoms[m.whole.start + 1].text != "last",
                      within(m[1], step(origin, m[0].direction, Grain::kDay)));
     },
     "last night = 2024-03-14TNI; this morning = 2024-03-15TMO"},
    {kTime, "early|earlier|late|later <time>",
     [](const RuleMatch& m) {
       return ONLY_IF(m[1].base && !m[1].fields.hour,
                      with(m.word(0).starts_with('e') ? Modifier::kStart : Modifier::kEnd, m[1]));
     },
     "later this afternoon = 2024-03-15TAF"},
    {kTime, "<date> <part-of-day>", [](const RuleMatch& m) { return on_day(m[1], m[0]); },
     "tomorrow morning = 2024-03-16TMO"},
    {kTime, "<date> in|at the? <part-of-day>",
     [](const RuleMatch& m) { return on_day(m[3], m[0]); },
     "Monday in the afternoon = 2024-03-18TAF"},
    {kTime, "the? <part-of-day> of|on? <date>",
     [](const RuleMatch& m) {
       return ONLY_IF(m.has(2) || m[1].modifier != Modifier::kNone, on_day(m[1], m[3]));
     },
     "the night of 9 November 1989 = 1989-11-09TNI"},
    {kTime, "<weekday> <part-of-day> ,? <date>",
     [](const RuleMatch& m) {
       return ONLY_IF(m[3].written.day.has_value(), on_day(m[1], also_written(m[3], m[0].written)));
     },
     "Tuesday night, March 5 = 2024-03-05TNI"},
    {kTime, "<hour>|<time> in|at|on? <time>",
     [](const RuleMatch& m) {
       const bool bare = m.parts[0].atoms.size() == 1 && !follows_clock_cue(m);
       return ONLY_IF(m.has(1) || m[2].base,
                      with(bare ? Doubt::kGrave : Doubt::kNone, during(m[0], m[2])));
     },
     "seven in the evening = 2024-03-15T19:00; 8 last night = 2024-03-14T20:00"},
    {kTime, "<time> at? <hour>|<time>",
     [](const RuleMatch& m) {
       return ONLY_IF(m.has(1) || m[2].modifier == Modifier::kAbout, during(m[2], m[0]));
     },
     "last night at 8 = 2024-03-14T20:00; last night at 2am = 2024-03-15T02:00; "
     "tonight at 12 = 2024-03-16T00:00"},
    {kTime, "<time> ,? on? <date>",
     [](const RuleMatch& m) {
       return ONLY_IF(m[0].written.clock &&
                          (m.has(2) || !m.has(1) || m[3].written.day || m[3].written.weekday),
                      on_day(m[0], m[3]));
     },
     "4 p.m. on 12 March 2021 = 2021-03-12T16:00"},
    {kTime, "<date> ,|-? at|t? <time>",
     [](const RuleMatch& m) {
       Meaning time = m[3];
       // Beside a date in digits, 10:00 is on the 24-hour clock.
       time.am_pm_unknown &= !(m[0].written.day && m.atom(3).is_digits() && m.word(2) != "at");
       const bool bare_hour =
           m[3].doubt == Doubt::kGrave && m.parts[3].atoms.size() == 1 && m.after().text == ".";
       const bool ends_weekdays = m.before().text == "-" && weekday_named(m.before(2).text);
       return ONLY_IF(time.written.clock && !ends_weekdays &&
                          !(bare_hour && m.after(2).is_digits()) &&
                          !(m.word(1) == "-" && m[0].written.clock),
                      on_day(time, m[0]));
     },
     "Thursday at 11 am = 2024-03-14T11:00; 2024-03-05T14:30:00Z = 2024-03-05T14:30:00Z"},
    {kTime, "<date> at #", [](const RuleMatch& m) { return four_digits_on(m, 2, m[0]); },
     "3 May 2021 at 2215 = 2021-05-03T22:15"},
    {kTime, "# on <date>",
     [](const RuleMatch& m) {
       return ONLY_IF(m.before().text == "at", four_digits_on(m, 0, m[2]));
     },
     "at 1745 on 3 May 2021 = 2021-05-03T17:45"},
    {kTime, "<date> at <hour>|<number> ~h?",
     [](const RuleMatch& m) {
       // Needs the future tense, since "closed on Friday at 17.45" may give a share price.
       const bool dotted = !m.has(3) && m.parts[2].atoms.size() == 3 && m[2].fields.hour > 12 &&
                           tense_at(m) == Tense::kFuture && !precedes_noun(m);
       const bool lettered = m.has(3) && is_between(m[2], 0, 23);
       Meaning time = lettered ? clock(m, whole_number(m[2]), 0, false) : m[2];
       time.written.clock = m.span(2).joined(m.span(m.has(3) ? 3 : 2));
       return ONLY_IF((dotted || lettered) && exists(time.fields), on_day(time, m[0]));
     },
     "tomorrow at 17h = 2024-03-16T17:00"},
};

}  // namespace

std::span<const Rule> time_of_day_rules() { return kRules; }

}  // namespace thence::grammar
