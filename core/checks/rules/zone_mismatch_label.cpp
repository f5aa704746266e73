#include "checks/rules/zone_mismatch_label.h"

#include <algorithm>
#include <map>

#include "calendar/zone_meanings.h"
#include "text/token_patterns.h"
#include "timex/places.h"

namespace thence::checks {
namespace {

// The sample years for a date with no year. They lie on either side of the change to the American
// daylight-saving rules in 2007.
constexpr int kEarlierYear = 2005;
constexpr int kRecentYear = 2024;
// How far from a time a place may be named.
constexpr SentenceId kSentencesBefore = 10;
constexpr SentenceId kSentencesAfter = 3;

// The time that gives a clock time its month. It is the time itself, another in its sentence ("In
// July the call is at 3 pm EST"), or a date in the previous sentence.
const Time* time_with_month(const CheckContext& context, TimeId id) {
  const Time& time = context.time(id);
  if (time.calendar->month && (time.written.month || time.basis != Basis::kGuessed)) return &time;
  const Time* found = nullptr;
  for (const SentenceId first : {time.sentence, back_from(time.sentence, 1)}) {
    for (const TimeId other : context.times_in(first, time.sentence)) {
      const Time& near = context.time(other);
      if (!near.calendar || !near.written.month || near.order_unsettled || near.impossible)
        continue;
      if (found && found->calendar->month != near.calendar->month) return nullptr;
      if (!near.written.day &&
          (first != time.sentence || !is_any(context.word_before(other), "in|during|throughout")))
        return nullptr;
      found = &near;
    }
    if (found) break;
  }
  return found;
}

void add_samples(ClockDay& result, int year, int slack) {
  const auto add = [&](int month, int day, int days) {
    result.samples.push_back(
        shifted({.year = year, .month = month, .day = day}, days, Grain::kDay));
  };
  if (!result.day) {
    add(1, 15, 0);
    add(7, 15, 0);
    return;
  }
  const int month = *result.day->month;
  const int last = days_in_month(year, month);
  add(month, std::min(result.day->day.value_or(1), last), -slack);
  add(month, std::min(result.day->day.value_or(last), last), slack);
}

bool is_local_time(const CheckContext& context, TimeId id) {
  const Time& time = context.time(id);
  return time.written.zone && !time.calendar->utc_offset &&
         fold(slice(context.parse_of(id).text, *time.written.zone)) == "local time";
}

void add_once(std::vector<int>& offsets, int offset) {
  if (std::ranges::count(offsets, offset) == 0) offsets.push_back(offset);
}

}  // namespace

ClockDay day_of_clock(const CheckContext& context, TimeId id) {
  const Time* dated = time_with_month(context, id);
  ClockDay result;
  if (dated && dated->calendar->month && !dated->order_unsettled) result.day = dated->calendar;
  const auto year = (result.day ? *result.day : *context.time(id).calendar).year;
  const bool is_year_known =
      result.day && year && (dated->written.year || dated->basis != Basis::kGuessed);
  // The day on which the clocks change varies by up to a week from year to year.
  const int slack = is_year_known ? 1 : 7;
  if (!is_year_known) {
    if (result.day) add_samples(result, kEarlierYear, slack);
    add_samples(result, kRecentYear, slack);
  }
  if (year) add_samples(result, *year, slack);
  return result;
}

bool is_zoned(const CheckContext& context, TimeId id) {
  const Time& time = context.time(id);
  if (!time.written.clock || !time.calendar || !time.calendar->hour || time.impossible)
    return false;
  return time.written.named_zone || time.calendar->utc_offset ||
         (is_local_time(context, id) &&
          !setting_of(context.parse_of(id), context.tokens(id)).empty());
}

ZoneLabel::ZoneLabel(const CheckContext& context, TimeId id, const ClockDay& day)
    : context_(context),
      id_(id),
      day_(day),
      zone_(context.time(id).written.named_zone),
      is_abbreviated_(zone_ && context.time(id).written.zone->size() == zone_->abbreviation.size()),
      in_season_(find_in_season()) {}

std::string_view ZoneLabel::local_place() const {
  if (!is_local_time(context_, id_)) return {};
  const Parse& parse = context_.parse_of(id_);
  return slice(parse.text, parse.span(setting_of(parse, context_.tokens(id_)).front().tokens));
}

const std::vector<const Region*>& ZoneLabel::named_regions() const {
  if (named_regions_) return *named_regions_;
  std::vector<const Region*>& regions = named_regions_.emplace();
  const auto add = [&](const std::vector<NamedPlace>& places) {
    for (const NamedPlace& place : places)
      regions.insert(regions.end(), place.regions.begin(), place.regions.end());
  };
  if (zone_) {
    const SentenceId own = context_.time(id_).sentence;
    const SentenceRange near{back_from(own, kSentencesBefore),
                             std::min(own + kSentencesAfter + 1, context_.size())};
    for (const SentenceRange range : {context_.opening(), near}) {
      for (SentenceId id = range.start; id < range.end; ++id) add(find_places(context_.parse(id)));
    }
  } else {
    add(setting_of(context_.parse_of(id_), context_.tokens(id_)));
  }
  std::ranges::sort(regions);
  regions.erase(std::ranges::unique(regions).begin(), regions.end());
  return regions;
}

std::vector<int> ZoneLabel::offsets(const CalendarTime& sample, Scope scope) const {
  const auto written = context_.time(id_).calendar->utc_offset;
  if (!zone_ && written) return {*written};
  std::vector<int> offsets;
  if (zone_) {
    if (const auto usual = usual_offset(*zone_, sample)) {
      offsets.push_back(*usual);
    } else {
      // Without the database, "ET" is either of EST and EDT.
      for (const Zone& other : known_zones()) {
        if (other.region == zone_->region && other.offset) offsets.push_back(*other.offset);
      }
    }
    if (scope == Scope::kUsual || zone_->region == "Etc/UTC") return offsets;
  }
  const auto add_if = [&](const Region& region, Usage least) {
    const auto kept = local_time_type(region.name, sample);
    if (kept && (!zone_ || usage_of(*zone_, region, *kept) >= least))
      add_once(offsets, kept->offset);
  };
  for (const Region* region : named_regions()) add_if(*region, Usage::kNeighbouringInitials);
  // "ET" and "Central Standard Time" are not written for places abroad.
  if (scope == Scope::kAnywhere && is_abbreviated_ && zone_->offset) {
    for (const Region& region : all_regions()) add_if(region, Usage::kInitials);
  }
  return offsets;
}

const Zone* ZoneLabel::find_in_season() const {
  if (!zone_ || zone_->counterpart.empty() || !day_.day) return nullptr;
  for (const CalendarTime& sample : day_.samples) {
    const auto kept = local_time_type(zone_->region, sample);
    if (!kept || kept->abbreviation != zone_->counterpart) return nullptr;
  }
  const bool is_used_nearby = std::ranges::any_of(named_regions(), [&](const Region* region) {
    const auto kept = local_time_type(region->name, day_.samples.back());
    return kept && usage_of(*zone_, *region, *kept) != Usage::kNone;
  });
  return is_used_nearby ? nullptr : zone_named(zone_->counterpart);
}

bool ZoneLabel::is_confirmed_by_place() const {
  const auto home = zone_ ? local_time_type(zone_->region, day_.samples.back()) : std::nullopt;
  return home && std::ranges::any_of(named_regions(), [&](const Region* region) {
           const auto kept = local_time_type(region->name, day_.samples.back());
           return kept && kept->abbreviation == home->abbreviation && kept->offset == home->offset;
         });
}

bool ZoneLabel::is_used_anywhere() const {
  return std::ranges::any_of(all_regions(), [&](const Region& region) {
    const auto kept = local_time_type(region.name, day_.samples.back());
    return kept && kept->abbreviation == zone_->abbreviation && kept->offset == zone_->offset;
  });
}

// True for MST, which Arizona keeps all year in the zone's home country, and for CST, which most of
// its countries keep all year. False for EST.
bool ZoneLabel::is_often_used_all_year() const {
  const std::string_view home = home_country(*zone_);
  std::map<std::string_view, bool> changes_clocks;  // By country.
  for (const Region& region : all_regions()) {
    const auto kept = local_time_type(region.name, day_.samples.back());
    if (!kept) continue;
    const bool keeps = kept->abbreviation == zone_->abbreviation;
    if (keeps && region.country == home) return true;
    if (keeps || kept->abbreviation == zone_->counterpart) changes_clocks[region.country] |= !keeps;
  }
  const auto changing =
      std::ranges::count_if(changes_clocks, [](const auto& country) { return country.second; });
  return is_abbreviated_ && 2 * changing < std::ssize(changes_clocks);
}

}  // namespace thence::checks
