#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numeric>
#include <vector>

#include "base/words.h"
#include "calendar/english_names.h"
#include "calendar/weekday.h"
#include "checks/assertion.h"
#include "checks/check_findings.h"
#include "checks/fixes/time_fixes.h"
#include "checks/registry.h"
#include "checks/rules/file_rules.h"
#include "checks/rules/zone_mismatch_fixes.h"
#include "checks/rules/zone_mismatch_label.h"
#include "checks/rules/zone_mismatch_lists.h"
#include "checks/rules/zone_mismatch_offset.h"
#include "text/token_patterns.h"

namespace thence::checks {
namespace {

using Joint = ZonedTime::Joint;
using Scope = ZoneLabel::Scope;

constexpr int kHour = 60;
constexpr int kHalfDay = 12 * kHour;

// How to read a zone that is out of season: "PST" in July may be UTC-8, or loose usage for PDT.
enum class Sense : std::uint8_t { kLiteral, kInSeason, kEither };

std::string_view written(const CheckContext& context, TimeId id, Span span) {
  return slice(context.parse_of(id).text, span);
}

// "3:00 EST" may be in the afternoon.
bool may_be_either_half(const CheckContext& context, TimeId id) {
  const Time& time = context.time(id);
  const std::string_view clock = written(context, id, *time.written.clock);
  return (time.calendar->hour <= 12 || clock.size() == 1 || time.meaning().am_pm_unknown) &&
         clock.front() != '0' && std::ranges::none_of(clock, is_ascii_letter) && clock.size() <= 5;
}

// Checks one list of times that give the same moment, and reports the faults that lie in one
// sentence.
class ListCheck {
 public:
  ListCheck(const CheckContext& context, SentenceId sentence, const ZoneList& list,
            Findings& findings)
      : context_(context), sentence_(sentence), list_(list), findings_(findings) {
    for (const ZonedTime& time : list) {
      ClockDay day = day_of_clock(context, time.end);
      if (day_.samples.empty() || (day.day && !day_.day)) day_ = std::move(day);
    }
    labels_.reserve(list.size());
    for (const ZonedTime& time : list) labels_.emplace_back(context, time.end, day_);
  }

  void run() {
    std::vector<std::size_t> all(list_.size());
    std::iota(all.begin(), all.end(), 0);
    if (std::ranges::any_of(all, [&](std::size_t at) { return check_gloss(at); })) return;
    // The time that most others agree with is taken to be right.
    const auto agreeing_with = [&](std::size_t own) {
      std::vector<std::size_t> members = all;
      std::erase_if(members,
                    [&](std::size_t other) { return !agrees(own, other, Sense::kEither); });
      return members;
    };
    std::size_t reference = 0;
    std::vector<std::size_t> majority;
    for (std::size_t at = 0; at < list_.size() && majority.size() < list_.size(); ++at) {
      if (auto members = agreeing_with(at); members.size() > majority.size()) {
        reference = at;
        majority = std::move(members);
      }
    }
    bool is_compared = false;
    for (const std::size_t at : all) {
      if (std::ranges::count(majority, at) > 0) continue;
      if (check_conversion(reference, at, majority.size() > 1)) {
        is_compared = true;
      } else {
        check_season({at});
      }
    }
    // The majority are also compared in pairs, since "PT" may agree with one of them in summer and
    // with another in winter. Only zones without daylight saving take part, because "CET" may be
    // loose for either season's time.
    const auto is_fixed = [&](std::size_t at) {
      return !labels_[at].zone() || labels_[at].zone()->counterpart.empty();
    };
    for (std::size_t at = 1; at < majority.size() && !is_compared; ++at) {
      const auto other = std::ranges::find_if(majority, [&](std::size_t each) {
        return each < majority[at] && is_fixed(each) && is_fixed(majority[at]) &&
               !agrees(each, majority[at], Sense::kEither);
      });
      is_compared = other != majority.end() && check_conversion(*other, majority[at], false);
    }
    if (is_compared) return;
    const auto is_misdated = [&](std::size_t at) {
      return at > 0 && std::ranges::count(majority, at - 1) > 0 && check_day(at - 1, at);
    };
    if (std::ranges::none_of(majority, is_misdated)) check_season(majority);
  }

 private:
  const Time& time(std::size_t at) const { return context_.time(list_[at].end); }
  bool is_own(std::size_t at) const { return time(at).sentence == sentence_; }

  Span clock_span(std::size_t at) const {
    return context_.time(list_[at].first()).written.clock->joined(*time(at).written.clock);
  }
  Span span(std::size_t at) const {
    return clock_span(at).joined(time(at).written.zone.value_or(clock_span(at)));
  }
  Range range(std::size_t at) const { return context_.sentence(time(at).sentence).range(span(at)); }
  std::string_view text(std::size_t at, Span span) const {
    return written(context_, list_[at].end, span);
  }

  std::vector<int> offsets(std::size_t at, const CalendarTime& sample, Sense sense,
                           Scope scope) const {
    // "PT (UTC-7)" says which season it is.
    if (const auto glossed = time(at).written.bracketed_offset;
        glossed && labels_[at].zone() && !labels_[at].zone()->offset)
      return {*glossed};
    const Zone* in_season = sense == Sense::kLiteral ? nullptr : labels_[at].in_season();
    std::vector<int> offsets;
    if (!in_season || sense == Sense::kEither) offsets = labels_[at].offsets(sample, scope);
    if (in_season) offsets.push_back(*in_season->offset);
    return offsets;
  }

  // How many minutes the second time is ahead of what the first implies.
  int clock_error(TimeId first, TimeId second, int between_zones) const {
    const int cycle = may_be_either_half(context_, first) || may_be_either_half(context_, second)
                          ? kHalfDay
                          : 2 * kHalfDay;
    const int apart =
        minute_of_day(context_.time(second)) - minute_of_day(context_.time(first)) - between_zones;
    return (apart % cycle + cycle + cycle / 2) % cycle - cycle / 2;
  }

  // The smallest error of the conversion on any of the sample days. Both zones are read on the same
  // day, since "PT" and "ET" change their clocks together. Only the second zone may be given a
  // meaning that the text gives no hint of.
  Shift error(std::size_t first, std::size_t second, Sense sense, Scope scope) const {
    const ZonedTime& a = list_[first];
    const ZonedTime& b = list_[second];
    const auto size = [](Shift shift) { return std::abs(shift.start) + std::abs(shift.end); };
    std::optional<Shift> least;
    for (const CalendarTime& sample : day_.samples) {
      const std::vector<int> others = offsets(second, sample, sense, scope);
      for (const int own : offsets(first, sample, sense, std::min(scope, Scope::kNamedPlaces))) {
        for (const int other : others) {
          const Shift shift{clock_error(a.first(), b.first(), other - own),
                            clock_error(a.end, b.end, other - own)};
          // A single time may restate either end of a range.
          if (!a.start != !b.start && (shift.start == 0 || shift.end == 0)) return {};
          if (!least || size(shift) < size(*least)) least = shift;
        }
      }
      if (least == Shift{}) break;
    }
    return least.value_or(Shift{});
  }

  bool agrees(std::size_t a, std::size_t b, Sense sense) const {
    return a == b || error(a, b, sense, Scope::kUsual) == Shift{} ||
           error(a, b, sense, Scope::kNamedPlaces) == Shift{};
  }

  // Whether two times that disagree were meant to be one moment. Times in a list may be separate
  // sessions, unless the error is of a size typical of a mistake.
  bool is_one_moment(std::size_t reference, std::size_t at, Shift error, bool outvoted) const {
    if (!list_[reference].start != !list_[at].start) return false;
    Joint joint = Joint::kRestates;
    for (std::size_t next = std::min(reference, at) + 1; next <= std::max(reference, at); ++next)
      joint = std::max(joint, list_[next].joint);
    const int size = std::max(std::abs(error.start), std::abs(error.end));
    // If a "local time" is far off, the text probably means another place of the same name.
    if (!labels_[reference].local_place().empty() || !labels_[at].local_place().empty())
      return joint == Joint::kRestates && (size <= 6 * kHour || size == kHalfDay);
    if (joint == Joint::kRestates) return true;
    if (outvoted && joint != Joint::kOr) return size <= 3 * kHour || size == kHalfDay;
    return joint != Joint::kListed && size <= kHour;
  }

  // Checks a conversion such as "3 pm EST (19:00 UTC)". Returns whether the two are taken to be one
  // moment.
  bool check_conversion(std::size_t reference, std::size_t at, bool outvoted) {
    const Shift off = error(reference, at, Sense::kLiteral, Scope::kUsual);
    if (!is_one_moment(reference, at, off, outvoted)) return false;
    // A programme may go out at the same hour in each zone.
    const bool delayed =
        minute_of_day(time(reference)) == minute_of_day(time(at)) &&
        has_any(context_.parse(sentence_), "air|airs|aired|airing|broadcast*|premier*");
    if (!is_own(at) || delayed || is_called_a_mistake(context_, list_[reference].end)) return true;
    const bool fits_abroad = error(reference, at, Sense::kEither, Scope::kAnywhere) == Shift{} ||
                             error(at, reference, Sense::kEither, Scope::kAnywhere) == Shift{};
    if (fits_abroad && !is_confirmed_by_place(reference, at)) return true;

    // If no day shows the season, either zone's abbreviation may be the mistake.
    std::vector<std::size_t> suspects;
    for (const auto& [each, sign] : {std::pair(reference, -1), {at, 1}}) {
      const Zone* zone = labels_[each].zone();
      const Zone* other = zone && !day_.day ? zone_named(zone->counterpart) : nullptr;
      if (!other || off.start != off.end || *other->offset - *zone->offset != sign * off.end)
        continue;
      suspects.push_back(each);
      // A guessed day is enough to blame the abbreviation, if the hours confirm it.
      const CalendarTime& guess = *time(each).calendar;
      if (is_own(each) && utc_offset_in(*zone, guess) == other->offset) {
        offer(report_season(each, guess), change_season(context_, {&list_[each], 1}, false));
        return true;
      }
    }

    std::string message =
        fmt::format("{} is {} {}, not {}.", text(reference, span(reference)),
                    describe_shifted(context_, list_[at], -off),
                    time(at).written.zone ? text(at, *time(at).written.zone) : "there",
                    text(at, clock_span(at)));
    std::string_view place = labels_[reference].local_place();
    if (place.empty()) place = labels_[at].local_place();
    if (!place.empty()) message = fmt::format("If local time is that of {}, {}", place, message);
    Diagnostic& found =
        findings_.add(outvoted ? range(at) : range(reference).joined(range(at)), message);
    if (fits_abroad || !place.empty()) make_question(found);
    offer(found, shift_clock(context_, list_[at], -off));
    if (outvoted) {
      found.related.push_back({range(reference), "The other times agree with this one."});
      return true;
    }
    offer(found, shift_clock(context_, list_[reference], off));
    for (const std::size_t each : suspects)
      offer(found, change_season(context_, {&list_[each], 1}, false));
    drop_lone_fix(found);
    return true;
  }

  // Checks the days of two times whose hours agree: "01:00 UTC on Friday / 17:00 PST on Friday".
  // Returns whether it reported a wrong day.
  bool check_day(std::size_t first, std::size_t second) {
    const auto dated = [&](std::size_t at) -> std::optional<TimeId> {
      for (const TimeId id : {list_[at].first(), list_[at].end}) {
        if (context_.time(id).written.day || context_.time(id).written.weekday) return id;
      }
      return std::nullopt;
    };
    const auto a = dated(first);
    const auto b = dated(second);
    if (!a || !b || list_[second].joint != Joint::kRestates || !is_own(second) ||
        may_be_either_half(context_, *a) || may_be_either_half(context_, *b) ||
        is_cited_or_called_wrong(context_, *b))
      return false;
    const Time& from = context_.time(*a);
    const Time& to = context_.time(*b);
    const auto own = labels_[first].offsets(day_.samples.back(), Scope::kUsual);
    const auto other = labels_[second].offsets(day_.samples.back(), Scope::kUsual);
    if (own.empty() || other.empty() || from.calendar->hour == 24 || to.calendar->hour == 24 ||
        !list_[first].start != !list_[second].start ||
        (*a == list_[first].end) != (*b == list_[second].end) ||
        error(first, second, Sense::kEither, Scope::kUsual) != Shift{})
      return false;
    const auto days = static_cast<int>(
        std::lround((minute_of_day(from) + other.front() - own.front() - minute_of_day(to)) /
                    (2.0 * kHalfDay)));
    std::optional<Fix> fix;
    std::string right;
    if (from.written.day && to.written.day && from.calendar->month && !from.order_unsettled &&
        !to.order_unsettled) {
      const CalendarTime day = shifted(day_of(*from.calendar), days, Grain::kDay);
      if (!day.day ||
          (day.day == to.calendar->day && (!to.written.month || day.month == to.calendar->month)))
        return false;
      right = fmt::format("{} {}", *day.day, month_name(*day.month));
      fix = change_time(context_, *b,
                        {.year = from.written.year ? day.year : std::nullopt,
                         .month = day.month,
                         .day = day.day});
    } else if (from.written.named_weekday && to.written.named_weekday && !to.written.day) {
      const Weekday weekday = weekday_after(*from.written.named_weekday, days);
      if (weekday == to.written.named_weekday) return false;
      right = name(weekday);
      fix = change_weekday(context_, *b, weekday);
    } else {
      return false;
    }
    Diagnostic& found = findings_.add(
        to.range, fmt::format("{} is on {} in {}.", context_.prose(*a), right,
                              time(second).written.zone ? text(second, *time(second).written.zone)
                                                        : "that zone"));
    found.related.push_back({from.range, "The same moment."});
    offer(found, std::move(fix));
    return true;
  }

  // Whether an abbreviation's usual meaning is confirmed, by a place in the text or by a zone of
  // the same continent beside it, as in "3 pm EDT / 3 pm CDT".
  bool is_confirmed_by_place(std::size_t a, std::size_t b) const {
    const auto continent = [&](std::size_t at) {
      std::string_view region = labels_[at].zone() ? labels_[at].zone()->region : "";
      return take_until(region, '/');
    };
    return (!continent(a).empty() && continent(a) == continent(b)) ||
           (continent(a) != "Etc" && labels_[a].is_confirmed_by_place()) ||
           (continent(b) != "Etc" && labels_[b].is_confirmed_by_place());
  }

  // Checks the offset that explains a zone: "EDT (UTC-5)". Returns whether it is wrong.
  bool check_gloss(std::size_t at) {
    const WrittenFields& fields = time(at).written;
    const ZoneLabel& label = labels_[at];
    if (!label.zone() || !fields.gloss || !fields.bracketed_offset || !is_own(at)) return false;
    // Australians leave "Australian" out of "Eastern Standard Time (AEST)".
    const Zone* glossed = zone_named(text(at, *fields.gloss));
    if (glossed && glossed->spelt.ends_with(label.zone()->spelt) &&
        text(at, *fields.zone).size() > label.zone()->abbreviation.size())
      return false;
    const auto fits = [&](Scope scope) {
      return std::ranges::any_of(day_.samples, [&](const CalendarTime& sample) {
        return std::ranges::count(label.offsets(sample, scope), *fields.bracketed_offset) > 0;
      });
    };
    if (fits(Scope::kUsual) || is_called_a_mistake(context_, list_[at].end)) return false;
    if (label.in_season() && label.in_season()->offset == fields.bracketed_offset) {
      offer(report_season(at, own_day(at)), change_season(context_, {&list_[at], 1}, false));
      return true;
    }
    if (fits(Scope::kAnywhere)) return false;
    const PlacedSentence& sentence = context_.sentence(sentence_);
    const std::string right =
        describe_offset(label.offsets(day_.samples.front(), Scope::kUsual).front());
    Diagnostic& found =
        findings_.add(sentence.range(*fields.gloss),
                      fmt::format("{} is {}, not {}.", text(at, *fields.zone), right,
                                  describe_offset(*fields.bracketed_offset)));
    found.related.push_back({sentence.range(*fields.zone), "The zone."});
    const bool greenwich = text(at, *fields.gloss).starts_with("GMT");
    offer(found,
          change_to(sentence.range(*fields.gloss), greenwich ? "GMT" + right.substr(3) : right));
    const Zone* other = day_.day ? nullptr : zone_named(label.zone()->counterpart);
    if (other && other->offset == fields.bracketed_offset)
      offer(found, change_season(context_, {&list_[at], 1}, false));
    return true;
  }

  // Reports a zone that is out of season, such as "EST" in July, among times that agree on either
  // reading of it.
  void check_season(const std::vector<std::size_t>& members) {
    std::vector<std::size_t> misnamed = members;
    std::erase_if(misnamed, [&](std::size_t at) {
      return !labels_[at].in_season() || time(at).written.gloss;
    });
    if (misnamed.empty()) return;
    const auto all_agree = [&](Sense sense) {
      return std::ranges::all_of(
          members, [&](std::size_t at) { return agrees(members.front(), at, sense); });
    };
    const bool literal = all_agree(Sense::kLiteral);
    const bool loose = all_agree(Sense::kInSeason);
    const auto reported = std::ranges::find_if(misnamed, [&](std::size_t at) {
      if (!literal) return true;
      // The other times show that the literal offset is meant, so it passes if any place uses it
      // that day.
      if (!loose) return !labels_[at].is_used_anywhere();
      return labels_[at].is_confirmed_by_place() || !labels_[at].is_often_used_all_year();
    });
    if (reported == misnamed.end() || !is_own(*reported)) return;
    const TimeId id = list_[*reported].end;
    if (is_called_a_mistake(context_, id) ||
        (literal && (is_quoted(context_, id) ||
                     has_any(context_.parse(sentence_), "regardless|round|saving*|fixed"))))
      return;
    ZoneList times;
    for (const std::size_t at : misnamed) times.push_back(list_[at]);
    Diagnostic& found = report_season(*reported, own_day(*reported));
    for (const std::size_t at : misnamed) {
      if (at != *reported) found.related.push_back({range(at), "This is out of season too."});
    }
    if (loose || literal) offer(found, change_season(context_, times, !loose));
  }

  // The day of one time. Across zones it may differ by a day from that of the list.
  CalendarTime own_day(std::size_t at) const {
    return day_of_clock(context_, list_[at].end).day.value_or(*day_.day);
  }

  Diagnostic& report_season(std::size_t at, const CalendarTime& day) {
    const Zone& zone = *labels_[at].zone();
    const Zone& right = *zone_named(zone.counterpart);
    const std::string when = day.day ? fmt::format("On {} {}", *day.day, month_name(*day.month))
                                     : fmt::format("In {}", month_name(*day.month));
    const WrittenFields& fields = time(at).written;
    Diagnostic& found =
        findings_.add(context_.sentence(sentence_).range(fields.clock->joined(*fields.zone)),
                      fmt::format("{}, clocks there are on {}, not {}.", when, right.abbreviation,
                                  zone.abbreviation));
    // Standard time in summer is only a question, since many write "PST" for Pacific time in any
    // season. Nobody uses "PDT" that way.
    if (zone.offset < right.offset) make_question(found);
    return found;
  }

  const CheckContext& context_;
  SentenceId sentence_;
  const ZoneList& list_;
  Findings& findings_;
  ClockDay day_;
  std::vector<ZoneLabel> labels_;  // One for each time of the list.
};

void run(const CheckContext& context, SentenceId sentence, Findings& findings) {
  for (const ZoneList& list : zone_lists(context, sentence))
    ListCheck(context, sentence, list, findings).run();
  check_lone_offsets(context, sentence, findings);
}

}  // namespace

const Check kZoneMismatch{
    .name = "zone-mismatch",
    .what =
        "Finds a wrong conversion between time zones, a wrong offset, or a zone that is out of "
        "season.",
    .why =
        "Someone will come an hour late. An abbreviation has the offsets that the tz database "
        "gives it on that day, and a conversion that fits any zone that uses it draws no warning. "
        "If the hours are right for the season, the finding is on the zone's name. Daylight time "
        "in winter is a warning. Standard time in summer is mostly loose usage, so it is "
        "`information`, and it passes in a place that keeps it all year.",
    .flagged = "The call starts at «3 pm EST (19:00 UTC»).",
    .accepted = "The call starts at 3 pm EST (20:00 UTC).",
    .run = run,
    .run_on_file = check_zones_in_records,
};

}  // namespace thence::checks
