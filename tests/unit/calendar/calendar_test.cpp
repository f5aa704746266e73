#include <gtest/gtest.h>

#include <random>
#include <string>
#include <tuple>

#include "calendar/english_names.h"
#include "calendar/zone_meanings.h"

namespace thence {
namespace {

using Pairs = std::initializer_list<std::pair<const char*, const char*>>;

CalendarTime at(std::string_view value) { return from_timex(value).value(); }

TEST(TimexValue, SurvivesBeingReadAndWritten) {
  for (const char* value : {"2024",
                            "2024-03",
                            "2024-03-05",
                            "2024-W09",
                            "2024-W09-WE",
                            "2024-Q3",
                            "2024-H2",
                            "2024-WI",
                            "199",
                            "19",
                            "2",
                            "0079",
                            "BC0044-03-15",
                            "BC023",
                            "BC04",
                            "BC00",
                            "00",
                            "XXXX-03-05",
                            "XXXX-WXX-5",
                            "XXXX-WXX-5TNI",
                            "2024-XX-XX",
                            "2024-03-05T14:30",
                            "2024-03-05T14:30:09Z",
                            "2024-03-05T14:30-03:30",
                            "2024-04-31",
                            "XXXX-XX-XXTXX"}) {
    EXPECT_EQ(to_timex(at(value)), value);
  }
  for (const char* value :
       {"P3D", "PT1H30M", "P1DT5H", "P2Y3M", "PXY", "PTXM", "PXDE", "P2.5Y", "P1000000Y"}) {
    EXPECT_EQ(to_timex(period_from_timex(value).value()), value);
  }
}

TEST(TimexValue, OtherTextIsNoValue) {
  for (const char* value : {"", "P3D", "PRESENT_REF", "2024-", "2024-03-05T", "20245", "March"}) {
    EXPECT_FALSE(from_timex(value)) << value;
  }
  for (const char* value : {"", "P", "PT", "P3", "PAST_REF", "2024"})
    EXPECT_FALSE(period_from_timex(value)) << value;
}

TEST(Calendar, KnowsWhatExists) {
  for (const char* value : {"2000-02-29", "XXXX-02-29", "2024-03-05T24:00", "2016-12-31T23:59:60"})
    EXPECT_TRUE(exists(at(value))) << value;
  for (const char* value : {"1900-02-29", "XXXX-04-31", "2022-13-05", "2024-03-00",
                            "2024-03-05T25:10", "2024-03-05T24:01", "2024-Q5"}) {
    EXPECT_FALSE(exists(at(value))) << value;
    EXPECT_FALSE(interval_of(at(value))) << value;
  }
}

TEST(Calendar, IntervalsRunFromTheFirstDayToTheLast) {
  for (const auto& [value, days] : Pairs{{"2024-02", "2024-02-01 2024-02-29"},
                                         {"2020-W53", "2020-12-28 2021-01-03"},
                                         {"2024-W11-WE", "2024-03-16 2024-03-17"},
                                         {"2023-WI", "2023-12-01 2024-02-29"},
                                         {"2024-Q2", "2024-04-01 2024-06-30"},
                                         {"199", "1990-01-01 1999-12-31"},
                                         {"BC04", "BC0499-01-01 BC0400-12-31"}}) {
    const Interval interval = interval_of(at(value)).value();
    EXPECT_EQ(to_timex(time_at(interval.start, Grain::kDay)) + " " +
                  to_timex(time_at(interval.end - 1, Grain::kDay)),
              days);
  }
}

TEST(Calendar, GivesWeekdaysInBothCalendars) {
  EXPECT_EQ(weekday_of(at("2024-03-15")), Weekday::kFriday);
  EXPECT_EQ(julian_weekday_of(at("1649-01-30")), Weekday::kTuesday);
  EXPECT_EQ(weekday_of(at("XXXX-03-15")), std::nullopt);
}

TEST(Calendar, ShiftsKeepTheGrainAndForgetWhatTheyCannotSettle) {
  const std::tuple<const char*, const char*, int, const char*> cases[] = {
      {"2024-01-31", "P1M", 1, "2024-02-29"},
      {"2024-02-29", "P1Y", -1, "2023-02-28"},
      {"2024-Q1", "P1Q", -1, "2023-Q4"},
      {"2020-W53", "P1W", 1, "2021-W01"},
      {"BC0001", "P1Y", 1, "0001"},
      {"2024-03-15T23:30", "PT1H30M", 1, "2024-03-16T01:00"},
      {"XXXX-03-05", "P1D", 1, "XXXX-03-06"},
      {"XXXX-02-27", "P3D", 1, "XXXX-XX-XX"},
      {"XXXX-WXX-7", "P1D", 1, "XXXX-WXX-1"},
      {"2024", "P65000000Y", -1, "XXXX"},
      {"2024-03", "PXM", 1, "XXXX-XX"}};
  for (const auto& [from, period, sign, to] : cases) {
    EXPECT_EQ(to_timex(shifted(at(from), period_from_timex(period).value(), sign)), to) << from;
  }
}

TEST(Calendar, AChainOfShiftsLeavesTheCalendarAndDoesNotWrapRound) {
  for (const Grain unit : {Grain::kDay, Grain::kYear}) {
    CalendarTime time = at("2024-03-15");
    for (int i = 0; i < 5; ++i) time = shifted(time, unit == Grain::kDay ? 4000000 : 11000, unit);
    EXPECT_EQ(to_timex(time), "XXXX-XX-XX");
  }
}

TEST(Calendar, AShiftIsUndoneAndCounted) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a failure must repeat.
  for (int i = 0; i < 2000; ++i) {
    const auto grain = std::array{Grain::kMinute,  Grain::kDay,    Grain::kWeek, Grain::kMonth,
                                  Grain::kQuarter, Grain::kSeason, Grain::kYear}[random() % 7];
    const CalendarTime from =
        time_at((static_cast<std::int64_t>(random() % 1500000) - 1000000) * kSecondsInDay, grain);
    const int count = static_cast<int>(random() % 801) - 400;
    const CalendarTime to = shifted(from, count, grain);
    ASSERT_EQ(to_timex(shifted(to, -count, grain)), to_timex(from));
    ASSERT_EQ(units_between(from, to, grain), count) << to_timex(from);
  }
}

TEST(Describe, PutsValuesInPlainWords) {
  for (const auto& [value, words] :
       Pairs{{"2024-03-15", "Friday 15 March 2024"},
             {"1066-10-14", "14 October 1066"},
             {"XXXX-03-05", "5 March"},
             {"XXXX-WXX-2", "a Tuesday"},
             {"2024-XX-XX", "some day in 2024"},
             {"2024-03-15T09:05-05:00", "09:05 UTC-5 on Friday 15 March 2024"},
             {"2024-03-15TEV", "the evening of Friday 15 March 2024"},
             {"2024-W11", "the week of Monday 11 March 2024"},
             {"2024-Q3", "the third quarter of 2024"},
             {"2004-SP", "spring 2004"},
             {"199", "the 1990s"},
             {"20", "the 21st century"},
             {"BC04", "the 5th century BC"},
             {"BC0044", "44 BC"},
             {"P3D", "three days"},
             {"PT1H30M", "one hour and 30 minutes"},
             {"PXCE", "some centuries"},
             {"PRESENT_REF", "the present"},
             {"nonsense", "nonsense"}}) {
    EXPECT_EQ(describe_timex(value), words);
  }
}

TEST(ParseDate, TakesTheUsualSpellings) {
  for (const auto& [text, value] :
       Pairs{{"2024-03-05", "2024-03-05"},
             {"2024/3/5", "2024-03-05"},
             {"20240305", "2024-03-05"},
             {"5 March 2024", "2024-03-05"},
             {"March 5th, 2024", "2024-03-05"},
             {"05-Mar-2024", "2024-03-05"},
             {"25/03/2021", "2021-03-25"},
             {"3/25/2021", "2021-03-25"},
             {"07.07.2018", "2018-07-07"},
             {"2024", "2024"},
             {"2024-03", "2024-03"},
             {"Sept. 2024", "2024-09"},
             {"2024-03-05T14:30", "2024-03-05T14:30"},
             {"2024-03-05T14:30:09.250Z", "2024-03-05T14:30:09Z"},
             {"2024-03-05 14:30:00 +0530", "2024-03-05T14:30:00+05:30"},
             {"20240305T1430", "2024-03-05T14:30"},
             {"Tue, 5 Mar 2024 14:30:00 -0800 (PST)", "2024-03-05T14:30:00-08:00"},
             {"Tue Mar 5 14:30:00 2024", "2024-03-05T14:30:00"},
             {"March 5, 2024 at 3 p.m. EST", "2024-03-05T15:00-05:00"}}) {
    const auto date = parse_date(text);
    EXPECT_EQ(date ? to_timex(*date) : date.error().message, value) << text;
  }
}

TEST(ParseDate, SaysWhyItRefuses) {
  for (const auto& [text, reason] :
       Pairs{{"03/04/2021", "could be 3 April or 4 March; write 2021-04-03 or 2021-03-04"},
             {"2023-02-29", "February 2023 run from 1 to 28"},
             {"2022-13-05", "no month 13"},
             {"2024-03-05 25:10", "the clock runs"},
             {"5 March", "four-digit year"},
             {"yesterday", "write one like 2024-03-05"},
             {"", "is not a date"}}) {
    const auto date = parse_date(text);
    ASSERT_FALSE(date) << text;
    EXPECT_NE(date.error().message.find(reason), std::string::npos) << date.error().message;
  }
}

TEST(Zones, TheDatabaseGivesTheOffsetOfTheSeason) {
  const Zone& eastern = *zone_named("ET");
  EXPECT_EQ(utc_offset_in(eastern, at("2024-01-16T15:00")), -300);
  EXPECT_EQ(utc_offset_in(eastern, at("2024-07-04")), -240);
  EXPECT_EQ(utc_offset_in(eastern, at("2024-03-10T02:30")), std::nullopt);
  EXPECT_EQ(utc_offset_in(eastern, at("XXXX-07-04")), std::nullopt);
}

TEST(Zones, TheRulesGoOnPastTheLastListedChange) {
  EXPECT_EQ(utc_offset_in(*zone_named("ET"), at("2061-01-16")), -300);
  EXPECT_EQ(utc_offset_in(*zone_named("ET"), at("2061-07-16")), -240);
}

TEST(Zones, AnAbbreviationHasTheOffsetOfItsDay) {
  EXPECT_EQ(usual_offset(*zone_named("MSK"), at("2012-05-05")), 240);
  EXPECT_EQ(usual_offset(*zone_named("MSK"), at("2016-05-05")), 180);
  EXPECT_EQ(usual_offset(*zone_named("EST"), at("2016-07-05")), -300);
}

TEST(Zones, TheTablesNameCountriesCitiesAndProvinces) {
  for (const auto& [place, region] : Pairs{{"nepal", "Asia/Kathmandu"},
                                           {"port au prince", "America/Port-au-Prince"},
                                           {"beijing", "Asia/Shanghai"},
                                           {"sonora", "America/Hermosillo"},
                                           {"tobago", "America/Port_of_Spain"}}) {
    ASSERT_FALSE(regions_named(place).empty()) << place;
    EXPECT_EQ(regions_named(place).front()->name, region);
  }
  for (const char* word : {"eastern", "pacific", "most areas", "on"})
    EXPECT_TRUE(regions_named(word).empty()) << word;
}

TEST(Zones, SummerIsAnHourAheadOfItsCounterpart) {
  for (const Zone& zone : known_zones()) {
    if (zone.counterpart.empty()) continue;
    EXPECT_EQ(std::abs(*zone.offset - *zone_named(zone.counterpart)->offset), 60)
        << zone.abbreviation;
  }
}

}  // namespace
}  // namespace thence
