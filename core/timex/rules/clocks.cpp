// Times of day, by the clock or by the part of the day, and the dates that they fall on.
#include "time/names.h"
#include "timex/rules/build.h"

namespace thence::grammar {
namespace {

Meaning clock(const Match& m, int hour, int minute, bool half_day_open) {
  Meaning meaning = fields({.grain = Grain::kMinute, .hour = hour, .minute = minute});
  meaning.half_day_open = half_day_open && hour >= 1 && hour <= 12;
  meaning.written.clock = m.span();
  return meaning;
}

bool follows_clock_cue(const Match& m) {
  const bool hedged = is_one_of(m.before().text, {"about", "around", "approximately", "exactly"});
  return is_one_of(m.before(hedged ? 2 : 1).text, {"at", "by", "until", "till", "from", "before",
                                                   "after", "between", "since", "@"});
}

// "The shares closed at 9.45" gives a price, where a shop would give a time.
bool is_price(const Match& m) {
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

// Scores, ratios, verses and running times have colons too.
Meaning with_colon(const Match& m) {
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

Meaning in_half_of_day(const Match& m, Meaning meaning, bool afternoon) {
  const int hour = *meaning.fields.hour;
  if (hour <= 12) meaning.fields.hour = hour % 12 + (afternoon ? 12 : 0);
  meaning.half_day_open = false;
  meaning.written.clock = m.span();
  return sure(std::move(meaning));
}

// "Half past three", "ten to six".
Meaning around_hour(const Match& m, int minutes, int word_at) {
  const Meaning& hour = m[word_at + 2];
  const bool before = is_one_of(m.word(word_at), {"to", "before", "till"});
  if (hour.fields.minute != 0 || minutes > (before ? 29 : 40)) return {};
  const int value = *hour.fields.hour;
  const int earlier = value == 1 && hour.half_day_open ? 12 : (value + 23) % 24;
  return clock(m, before ? earlier : value, before ? 60 - minutes : minutes, hour.half_day_open);
}

Meaning minutes_around_hour(const Match& m) {
  const bool past = m.word(2) == "past";
  // "Ten to twelve" is more often a range.
  const bool certain =
      past || m.has(1) || (m.before().text == "at" && !precedes_noun(m) && m.after().text != "per");
  return ONLY_IF(
      is_between(m[0], 1, 40) && certain && (m.has(1) || past || whole_number(m[0]) % 5 == 0),
      around_hour(m, whole_number(m[0]), 2));
}

Meaning part_of_day(const Match& m) {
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

Meaning tonight(const Match&) {
  return within(fields({.grain = Grain::kPartOfDay, .part_of_day = PartOfDay::kNight}), today());
}

Meaning on_day(const Meaning& time, const Meaning& date) {
  return ONLY_IF(is_day(date), within(time, date));
}

// "Eight" and "last night".
Meaning during(Meaning time, const Meaning& part) {
  if (!time.fields.hour || time.base || !part.fields.part_of_day) return {};
  const int hour = *time.fields.hour;
  const bool small_hours = part.fields.part_of_day == PartOfDay::kNight && hour % 12 < 5;
  if (time.half_day_open) {
    time.fields.hour =
        hour % 12 + (part.fields.part_of_day == PartOfDay::kMorning || small_hours ? 0 : 12);
  }
  time.half_day_open = false;
  if (!part.base) return sure(time);
  // Two o'clock "last night" was this morning.
  const bool past_midnight = small_hours && time.fields.hour < 12 &&
                             part.base->form == Form::kOffset &&
                             part.base->origin == Origin::kDocumentDate;
  return within(time, past_midnight
                          ? within(step(Origin::kNone, Direction::kLater, Grain::kDay), *part.base)
                          : *part.base);
}

Meaning military(const Match& m) {
  const Meaning meaning = clock(m, m.digits(0) / 100, m.digits(0) % 100, false);
  const bool certain = m[1].form != Form::kNothing
                           ? m.atom(1).capitalised && m.width(1) > 2
                           : m.word(0).starts_with('0') || m.before().text == "at";
  if (m.width(0) != 4 || !exists(meaning.fields) || !certain) return {};
  Meaning zoned = also_written(meaning, m[1].written);
  zoned.fields.utc_offset = m[1].fields.utc_offset;
  if (m[1].written.zone) zoned.written.clock = m.span(0);
  return zoned;
}

Meaning zoned(const Meaning& time, const Meaning& zone) {
  Meaning meaning = sure(also_written(time, zone.written));
  meaning.fields.utc_offset = zone.fields.utc_offset;
  // Those who name a zone and no half of the day use the 24-hour clock.
  meaning.half_day_open = false;
  return ONLY_IF(time.fields.hour && !time.written.zone, meaning);
}

Meaning glossed(const Match& m) {
  if (!m[0].written.zone) return zoned(m[0], m[2]);
  Meaning meaning = m[0];
  meaning.written.gloss = m[2].written.zone;
  meaning.written.glossed_offset = m[2].fields.utc_offset;
  if (!meaning.fields.utc_offset) meaning.fields.utc_offset = m[2].fields.utc_offset;
  return ONLY_IF(!m[0].written.gloss, meaning);
}

constexpr Rule kRules[] = {
    {kHour, "<number>",
     [](const Match& m) {
       return ONLY_IF(is_between(m[0], 1, 12) && m.whole.size() == 1 &&
                          (m.atom(0).is_word() || m.width(0) < 3),
                      clock(m, whole_number(m[0]), 0, true));
     },
     "11 am = 2024-03-15T11:00"},
    {kHour, "# ~. ~#",
     [](const Match& m) {
       return ONLY_IF(m.digits(0) <= 24 && m.width(0) < 3 && m.width(2) == 2,
                      clock(m, m.digits(0), m.digits(2), true));
     },
     "2.30pm = 2024-03-15T14:30; 19.42 = none"},
    {kHour, "<hour> -|oh? <number>",
     [](const Match& m) {
       return ONLY_IF(m.parts[0].atoms.size() == 1 && m.atom(0).is_word() && m.atom(2).is_word() &&
                          is_between(m[2], m.word(1) == "oh" ? 1 : 10, 59),
                      clock(m, *m[0].fields.hour, whole_number(m[2]), true));
     },
     "five-thirty tomorrow evening = 2024-03-16T17:30"},
    {kHalfDay, "am|a.m|pm|p.m",
     [](const Match& m) {
       return ONLY_IF(m.word(0) != "am" || m.after().text != "i",
                      number(m.word(0).starts_with('p')));
     },
     "8 p.m. = 2024-03-15T20:00"},
    {kHalfDay, "a|p ~. m", [](const Match& m) { return number(m.word(0) == "p"); },
     "5 p. m = 2024-03-15T17:00"},

    {kClock, "# ~: ~# ~:? ~#?", with_colon,
     "at 14:30 = 2024-03-15T14:30; at 25:10 = 2024-03-15T25:10; 3:1 = none"},
    {kClock, "<hour>|<clock> .? <half-day>",
     [](const Match& m) {
       return ONLY_IF(!m.has(1) || m.atom(2).glued, in_half_of_day(m, m[0], m[2].number != 0));
     },
     "7:56:30 pm = 2024-03-15T19:56:30; 12 am = 2024-03-15T00:00"},
    {kClock, "<clock> ~a|p",
     [](const Match& m) {
       // "5p" is a price, and "3:16a" half a verse.
       return ONLY_IF(m[0].half_day_open && (m.word(1) == "p" || follows_clock_cue(m)),
                      in_half_of_day(m, m[0], m.word(1) == "p"));
     },
     "5:30p = 2024-03-15T17:30"},
    {kClock, "# <half-day>",
     [](const Match& m) {
       const Meaning meaning = clock(m, m.digits(0) / 100, m.digits(0) % 100, true);
       // "1010 AM" is a radio station.
       return ONLY_IF(m.width(0) < 5 && meaning.half_day_open && exists(meaning.fields) &&
                          (m.atom(1).glued || follows_clock_cue(m)),
                      in_half_of_day(m, meaning, m[1].number != 0));
     },
     "530pm = 2024-03-15T17:30"},
    {kClock, "# <half-day>",
     [](const Match& m) {
       return ONLY_IF(m.digits(0) > 12 && m.digits(0) < 24 && follows_clock_cue(m),
                      clock(m, m.digits(0), 0, false));
     },
     "at 14 am = 2024-03-15T14:00"},
    {kClock, "half <hour>",
     [](const Match& m) {
       return ONLY_IF(follows_clock_cue(m) && m.atom(1).is_word() && m[1].fields.minute == 0 &&
                          !precedes_noun(m),
                      clock(m, *m[1].fields.hour, 30, true));
     },
     "at half seven = 2024-03-15T07:30"},
    {kClock, "<hour> ~-? ~ish",
     [](const Match& m) { return with(Modifier::kAbout, with(Doubt::kGrave, m[0])); },
     "11ish = 2024-03-15T11:00"},
    {kClock, "<hour> o? '? clock|oclock",
     [](const Match& m) {
       return ONLY_IF(m.has(1) == (m.word(3) == "clock"),
                      clock(m, *m[0].fields.hour, *m[0].fields.minute, true));
     },
     "ten o'clock = 2024-03-15T10:00"},
    {kClock, "<hour>? noon|midday|noontime|midnight",
     [](const Match& m) {
       return ONLY_IF(!m.has(0) || m[0].fields.hour == 12,
                      with(Doubt::kSlight, clock(m, m.word(1) == "midnight" ? 24 : 12, 0, false)));
     },
     "noon = 2024-03-15T12:00; midnight = 2024-03-15T24:00"},
    {kClock, "a? half|quarter -? past|after|to|before|till -? <hour>|<clock>",
     [](const Match& m) {
       return ONLY_IF(m.word(3) == "past" || (m.word(1) == "quarter" &&
                                              (follows_clock_cue(m) || !m.after().is_word())),
                      around_hour(m, m.word(1) == "half" ? 30 : 15, 3));
     },
     "half past three = 2024-03-15T15:30; at a quarter to ten = 2024-03-15T09:45"},
    {kClock, "<number> minute|minutes? past|to|before -? <hour>|<clock>", minutes_around_hour,
     "ten past nine = 2024-03-15T09:10"},
    {kClock, "# ~h ~#",
     [](const Match& m) {
       return ONLY_IF(
           m.width(2) == 2 && m.digits(0) < 24 && m.digits(2) < 60 && follows_clock_cue(m),
           clock(m, m.digits(0), m.digits(2), false));
     },
     "at 14h30 = 2024-03-15T14:30"},
    {kClock, "#",
     [](const Match& m) {
       return ONLY_IF(m.width(0) == 4 && m.word(0).starts_with('0') && m.digits(0) % 100 < 60 &&
                          follows_clock_cue(m) && !m.after().is_digits(),
                      clock(m, m.digits(0) / 100, m.digits(0) % 100, false));
     },
     "at 0630 = 2024-03-15T06:30"},
    {kClock, "# hours|hrs|<zone>", military,
     "0900 hours = 2024-03-15T09:00; 1430 GMT = 2024-03-15T14:30Z"},
    {kClock, "<clock> hours|hrs|h",
     [](const Match& m) {
       return ONLY_IF(m.atom(0).is_digits() && m.atoms[m.whole.start + 1].text == ":", sure(m[0]));
     },
     "14:30 hrs = 2024-03-15T14:30"},

    {kPartOfDay, "morning|afternoon|evening|night|daytime|forenoon|dawn|daybreak|dusk|nightfall",
     part_of_day, "Tuesday evening = 2024-03-12TEV"},
    {kPartOfDay, "<edge> <part-of-day> hours?",
     [](const Match& m) { return with(m[0].modifier, m[1]); },
     "mid-afternoon yesterday = 2024-03-14TAF"},

    {kTime, "<clock>",
     [](const Match& m) {
       const bool raced =
           m.before().text == "in" ||
           (m.before().text == "of" && is_one_of(m.before(2).text, {"time", "record", "best"}));
       return ONLY_IF(!raced || m[0].doubt != Doubt::kGrave, m[0]);
     },
     "3pm = 2024-03-15T15:00; won in 2:05:30 = none"},
    {kTime, "<hour>",
     [](const Match& m) {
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
     [](const Match& m) { return ONLY_IF(!m.has(1) || m.after().text != ",", zoned(m[0], m[2])); },
     "3pm EST = 2024-03-15T15:00-05:00"},
    {kTime, "<time> ( <zone> )", glossed,
     "9:00 (CET) = 2024-03-15T09:00+01:00; 04:12 EDT (UTC-5) = 2024-03-15T04:12-04:00"},
    {kTime, "<hour> <zone>",
     [](const Match& m) {
       return ONLY_IF(m.whole.size() > 3 && m.width(1) > 2, zoned(m[0], m[1]));
     },
     "14.30 GMT = 2024-03-15T14:30Z"},
    {kTime, "about|around|approximately|roughly <time>",
     [](const Match& m) {
       return ONLY_IF(m[1].written.clock.has_value(), with(Modifier::kAbout, m[1]));
     },
     "around 9 pm = 2024-03-15T21:00"},

    {kTime, "the? <part-of-day>",
     [](const Match& m) {
       const bool brought =
           is_one_of(m.before().text, {"in", "at", "during", "by", "until"}) && !precedes_noun(m);
       Meaning meaning = with(brought ? Doubt::kSlight : Doubt::kGrave, m[1]);
       // "They marched at night" is said of any night.
       if (m.word(1) == "daytime" ||
           (m.word(1) == "night" && !m.has(0) && !m.before(2).is_digits()))
         meaning.form = Form::kSet;
       return meaning;
     },
     "in the morning = 2024-03-15TMO"},
    {kTime, "tonight|tonite", tonight, "tonight = 2024-03-15TNI"},
    {kTime, "to ~- ~night", tonight, "to-night = 2024-03-15TNI"},
    {kTime, "overnight",
     [](const Match&) {
       return with(Doubt::kGrave,
                   fields({.grain = Grain::kPartOfDay, .part_of_day = PartOfDay::kNight}));
     },
     "overnight = 2024-03-15TNI"},
    {kTime, "<which> <part-of-day>",
     [](const Match& m) {
       const Origin origin = m.word(0) == "next" ? Origin::kStory : m[0].origin;
       return ONLY_IF(m.word(0) != "the" || m.atoms[m.whole.start + 1].text != "last",
                      within(m[1], step(origin, m[0].direction, Grain::kDay)));
     },
     "last night = 2024-03-14TNI; this morning = 2024-03-15TMO"},
    {kTime, "early|earlier|late|later <time>",
     [](const Match& m) {
       return ONLY_IF(m[1].base && !m[1].fields.hour,
                      with(m.word(0).starts_with('e') ? Modifier::kStart : Modifier::kEnd, m[1]));
     },
     "later this afternoon = 2024-03-15TAF"},
    {kTime, "<date> <part-of-day>", [](const Match& m) { return on_day(m[1], m[0]); },
     "tomorrow morning = 2024-03-16TMO"},
    {kTime, "<date> in|at the? <part-of-day>", [](const Match& m) { return on_day(m[3], m[0]); },
     "Monday in the afternoon = 2024-03-18TAF"},
    {kTime, "the? <part-of-day> of|on? <date>",
     [](const Match& m) {
       return ONLY_IF(m.has(2) || m[1].modifier != Modifier::kNone, on_day(m[1], m[3]));
     },
     "the night of 9 November 1989 = 1989-11-09TNI"},
    {kTime, "<weekday> <part-of-day> ,? <date>",
     [](const Match& m) {
       return ONLY_IF(m[3].written.day.has_value(), on_day(m[1], also_written(m[3], m[0].written)));
     },
     "Tuesday night, March 5 = 2024-03-05TNI"},
    {kTime, "<hour>|<time> in|at|on? <time>",
     [](const Match& m) {
       const bool bare = m.parts[0].atoms.size() == 1 && !follows_clock_cue(m);
       return ONLY_IF(m.has(1) || m[2].base,
                      with(bare ? Doubt::kGrave : Doubt::kNone, during(m[0], m[2])));
     },
     "seven in the evening = 2024-03-15T19:00; 8 last night = 2024-03-14T20:00"},
    {kTime, "<time> at? <hour>|<time>",
     [](const Match& m) {
       return ONLY_IF(m.has(1) || m[2].modifier == Modifier::kAbout, during(m[2], m[0]));
     },
     "last night at 8 = 2024-03-14T20:00; last night at 2am = 2024-03-15T02:00; "
     "tonight at 12 = 2024-03-16T00:00"},
    {kTime, "<time> ,? on? <date>",
     [](const Match& m) {
       return ONLY_IF(m[0].written.clock &&
                          (m.has(2) || !m.has(1) || m[3].written.day || m[3].written.weekday),
                      on_day(m[0], m[3]));
     },
     "4 p.m. on 12 March 2021 = 2021-03-12T16:00"},
    {kTime, "<date> ,|-? at|t? <time>",
     [](const Match& m) {
       Meaning time = m[3];
       // Beside a date in digits, 10:00 is on the 24-hour clock.
       time.half_day_open &= !(m[0].written.day && m.atom(3).is_digits() && m.word(2) != "at");
       const bool bare_hour =
           m[3].doubt == Doubt::kGrave && m.parts[3].atoms.size() == 1 && m.after().text == ".";
       const bool ends_weekdays = m.before().text == "-" && weekday_named(m.before(2).text);
       return ONLY_IF(time.written.clock && !ends_weekdays &&
                          !(bare_hour && m.after(2).is_digits()) &&
                          !(m.word(1) == "-" && m[0].written.clock),
                      on_day(time, m[0]));
     },
     "Thursday at 11 am = 2024-03-14T11:00; 2024-03-05T14:30:00Z = 2024-03-05T14:30:00Z"},
    {kTime, "<date> at <hour>|<number> ~h?",
     [](const Match& m) {
       // A share, too, "closed on Friday at 17.45".
       const bool dotted = !m.has(3) && m.parts[2].atoms.size() == 3 && m[2].fields.hour > 12 &&
                           tense_at(m) == Tense::kFuture && !precedes_noun(m);
       const bool lettered = m.has(3) && is_between(m[2], 0, 23);
       Meaning time = lettered ? clock(m, whole_number(m[2]), 0, false) : m[2];
       time.written.clock = m.span(2).joined(m.span(m.has(3) ? 3 : 2));
       return ONLY_IF((dotted || lettered) && exists(time.fields), on_day(time, m[0]));
     },
     "tomorrow at 17h = 2024-03-16T17:00"},
    {kClock, "<clock> ~.|, ~#",
     [](const Match& m) {
       return ONLY_IF(m[0].fields.second && (m.word(1) == "." || m.width(2) == 3), m[0]);
     },
     "09:15:02.125 = 2024-03-15T09:15:02; 09:15:02,125 = 2024-03-15T09:15:02"},
};

}  // namespace

std::span<const Rule> clock_rules() { return kRules; }

}  // namespace thence::grammar
