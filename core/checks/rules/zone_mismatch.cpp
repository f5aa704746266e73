#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <vector>

#include "base/words.h"
#include "calendar/names.h"
#include "checks/findings.h"
#include "checks/fixes/rewrite.h"
#include "checks/registry.h"
#include "checks/voice.h"
#include "facts/numerals.h"
#include "text/wording.h"

namespace thence::checks {
namespace {

constexpr int kMinutesInDay = 24 * 60;

// Where an abbreviation means another offset, or holds all year. With no places, it always may.
struct Exception {
  std::string_view zone;
  int offset;
  std::string_view places;
};

constexpr auto kExceptions = std::to_array<Exception>({
    {"IST", 60, ""},
    {"IST", 120, ""},
    {"CST", 480, ""},
    {"AST", 180, ""},
    {"CST", -360,
     "mexic*|saskatchewan|regina|costa|guatemala*|hondura*|nicaragua*|salvador*|belize|chin*|"
     "beijing|shanghai|taiwan*|taipei|cuba*|adelaide|darwin"},
    {"BST", 360, "bangladesh*|dhaka"},
    {"PST", 480, "philippin*|manila|filipino"},
    {"PST", 300, "pakistan*|karachi|islamabad|lahore"},
    {"EST", 600, "australia*|sydney|melbourne|brisbane|queensland|canberra"},
    {"EST", -300,
     "jamaica*|kingston|panama*|cancun|cancún|quintana|cayman|indiana*|colombia*|peru*|ecuador*"},
    {"MST", -420, "arizona|phoenix|tucson|sonora|yukon|whitehorse|malaysia*"},
    {"CET", 60, "algeria*|algiers|tunis*"},
    {"EET", 120, "libya*|tripoli|egypt*|cairo|kaliningrad"},
    {"WET", 0, "iceland*|morocc*"},
});

bool is_zoned(const Time& time) {
  return time.written.clock && time.calendar && time.calendar->hour && !time.impossible &&
         (time.written.named_zone || time.calendar->utc_offset);
}

// The day of a clock time, where the text gives at least its month.
std::optional<CalendarTime> day_of_clock(const Draft& draft, TimeId id) {
  const Time& time = draft.time(id);
  if (time.calendar->month && (time.written.month || time.basis != Basis::kGuessed)) {
    CalendarTime day = *time.calendar;
    if (time.basis == Basis::kGuessed && !time.written.year) day.year.reset();
    return day;
  }
  // "In July the call is at 3 pm EST", or a date in the sentence before.
  std::optional<CalendarTime> found;
  for (const SentenceId first : {time.sentence, back_from(time.sentence, 1)}) {
    for (const TimeId other : draft.times_in(first, time.sentence)) {
      const Time& near = draft.time(other);
      if (!near.calendar || !near.written.month || near.order_unsettled || near.impossible)
        continue;
      if (found && found->month != near.calendar->month) return std::nullopt;
      if (!near.written.day &&
          (first != time.sentence || !is_any(draft.word_before(other), "in|during|throughout")))
        return std::nullopt;
      found = near.calendar;
      if (!near.written.year) found->year.reset();
    }
    if (found) break;
  }
  return found;
}

// What the zone's region keeps on that day, if that is certain.
std::optional<int> offset_kept(const Zone& zone, const CalendarTime& day) {
  // With no year or no day, the answer must hold for the whole month, in any recent year.
  std::optional<int> kept;
  for (const int year : {day.year.value_or(2005), day.year.value_or(2021)}) {
    for (const int date : {day.day.value_or(1), day.day.value_or(28)}) {
      for (const int slack : {-1, 1}) {
        const CalendarTime noon{
            .grain = Grain::kHour, .year = year, .month = day.month, .day = date, .hour = 12};
        const auto offset = utc_offset_in(zone, shifted(noon, slack, Grain::kDay));
        if (!offset || (kept && kept != offset)) return std::nullopt;
        kept = offset;
      }
    }
  }
  return kept;
}

bool is_named_nearby(const Draft& draft, TimeId id, std::string_view places) {
  const SentenceId sentence = draft.time(id).sentence;
  return has_any_in(draft, back_from(sentence, 10), sentence + 3, places) ||
         draft.opening_has_any(places);
}

// Every offset that the time may be meant in, likeliest first.
std::vector<int> offsets_of(const Draft& draft, TimeId id) {
  const Time& time = draft.time(id);
  const Zone* zone = time.written.named_zone;
  if (!zone) return {*time.calendar->utc_offset};
  std::vector<int> offsets;
  if (zone->offset) {
    offsets.push_back(*zone->offset);
  } else if (const auto day = day_of_clock(draft, id); day && offset_kept(*zone, *day)) {
    offsets.push_back(*offset_kept(*zone, *day));
  } else {
    for (const Zone& other : known_zones()) {
      if (other.region == zone->region && other.offset) offsets.push_back(*other.offset);
    }
  }
  for (const Exception& exception : kExceptions) {
    if (exception.zone == zone->abbreviation &&
        (exception.places.empty() || is_named_nearby(draft, id, exception.places))) {
      offsets.push_back(exception.offset);
    }
  }
  return offsets;
}

std::string_view written(const Draft& draft, TimeId id, Span span) {
  return slice(draft.parse_of(id).text, span);
}

std::string_view clock_and_zone(const Draft& draft, TimeId id) {
  const WrittenFields& fields = draft.time(id).written;
  return written(draft, id, fields.clock->joined(fields.zone.value_or(*fields.clock)));
}

Range range_of_clock(const Draft& draft, TimeId id) {
  const Time& time = draft.time(id);
  return draft.sentence(time.sentence)
      .range(time.written.clock->joined(time.written.zone.value_or(*time.written.clock)));
}

int minutes_of(const Time& time) {
  return *time.calendar->hour * 60 + time.calendar->minute.value_or(0);
}

// "3:00 EST" may be in the afternoon.
bool may_be_either_half(const Draft& draft, TimeId id) {
  const std::string_view clock = written(draft, id, *draft.time(id).written.clock);
  return draft.time(id).calendar->hour <= 12 && clock.front() != '0' &&
         std::ranges::none_of(clock, is_ascii_letter) && clock.size() <= 5;
}

CalendarTime moved_by(const Time& time, int minutes) {
  const int total = ((minutes_of(time) + minutes) % kMinutesInDay + kMinutesInDay) % kMinutesInDay;
  return {.grain = Grain::kMinute, .hour = total / 60, .minute = total % 60};
}

std::optional<Fix> change_to_counterpart(const Draft& draft, TimeId id) {
  const Time& time = draft.time(id);
  const Zone* other = zone_named(time.written.named_zone->counterpart);
  const std::string_view model = written(draft, id, *time.written.zone);
  if (!other || model.size() > 4) return std::nullopt;
  return change_to(draft.sentence(time.sentence).range(*time.written.zone),
                   in_case_of(model, other->abbreviation));
}

enum class Verdict : std::uint8_t { kUnrelated, kAgrees, kReported };

// "3 pm EST (19:00 UTC)".
Verdict compare(const Draft& draft, TimeId first, TimeId second, Findings& findings) {
  const auto joint = draft.between(first, second);
  if (!joint || !is_zoned(draft.time(second))) return Verdict::kUnrelated;
  const Parse& parse = draft.parse_of(first);
  const bool restates =
      reads_as(parse, *joint, "(|[|/|=|--") ||
      reads_as(parse, *joint, "is|equals|means|corresponds|converts to?") ||
      (joint->size() == 1 && parse.folded(joint->start) == "|") ||
      reads_as(parse, *joint, ",|(|--? which|that|i.e.|equivalent is|was|'s|to? ,? at?");
  const bool lists = reads_as(parse, *joint, ",|(? or?") && !joint->empty();
  const Time& a = draft.time(first);
  const Time& b = draft.time(second);
  if ((!restates && !lists) || (a.written.named_zone == b.written.named_zone &&
                                a.calendar->utc_offset == b.calendar->utc_offset))
    return Verdict::kUnrelated;
  // "9–11 am EST (14:00–16:00 UTC)" pairs the end of one range with the start of the next.
  if (a.range_start || draft.role(second).starts_range) return Verdict::kAgrees;
  const int cycle = may_be_either_half(draft, first) || may_be_either_half(draft, second)
                        ? kMinutesInDay / 2
                        : kMinutesInDay;
  const std::vector<int> from = offsets_of(draft, first);
  const std::vector<int> to = offsets_of(draft, second);
  // "PT" and "ET" change with the season together.
  const auto is_seasonal = [](const Time& time) {
    return time.written.named_zone && !time.written.named_zone->offset;
  };
  const bool in_step = is_seasonal(a) && is_seasonal(b) && from.size() == to.size();
  std::optional<int> error;
  for (const int own : from) {
    for (const int other : to) {
      if (in_step && (own == from.front()) != (other == to.front())) continue;
      const int apart =
          ((minutes_of(b) - other - minutes_of(a) + own) % cycle + cycle + cycle / 2) % cycle -
          cycle / 2;
      if (!error || std::abs(apart) < std::abs(*error)) error = apart;
    }
  }
  if (!error || error == 0) return Verdict::kAgrees;
  // Times in a list may be those of different sittings.
  if (!restates && std::abs(*error) > 60) return Verdict::kUnrelated;
  // A programme may go out at the same hour in each zone.
  const bool delayed =
      minutes_of(a) == minutes_of(b) && has_any(parse, "air|airs|aired|airing|broadcast*|premier*");
  if (delayed || is_called_a_mistake(draft, first)) return Verdict::kAgrees;
  const CalendarTime right = moved_by(b, -*error);
  Diagnostic& found = findings.add(
      range_of_clock(draft, first).joined(range_of_clock(draft, second)),
      fmt::format("{} is {:02}:{:02} {}, not {}.", clock_and_zone(draft, first), *right.hour,
                  *right.minute, b.written.zone ? written(draft, second, *b.written.zone) : "there",
                  written(draft, second, *b.written.clock)));
  offer(found, change_time(draft, second, right));
  offer(found, change_time(draft, first, moved_by(a, *error)));
  for (const auto& [id, sign] : {std::pair(first, -1), {second, 1}}) {
    const Zone* zone = draft.time(id).written.named_zone;
    const Zone* other = zone ? zone_named(zone->counterpart) : nullptr;
    if (other && *other->offset - *zone->offset == sign * *error)
      offer(found, change_to_counterpart(draft, id));
  }
  return Verdict::kReported;
}

// "EDT (UTC-5)".
Verdict compare_with_gloss(const Draft& draft, TimeId id, Findings& findings) {
  const Time& time = draft.time(id);
  const WrittenFields& fields = time.written;
  if (!fields.named_zone || !fields.gloss || !fields.glossed_offset) return Verdict::kUnrelated;
  const std::vector<int> offsets = offsets_of(draft, id);
  if (offsets.empty() || std::ranges::count(offsets, *fields.glossed_offset) > 0 ||
      is_called_a_mistake(draft, id))
    return Verdict::kAgrees;
  const PlacedSentence& sentence = draft.sentence(time.sentence);
  const std::string right = describe_offset(offsets.front());
  Diagnostic& found =
      findings.add(sentence.range(*fields.gloss),
                   fmt::format("{} is {}, not {}.", written(draft, id, *fields.zone), right,
                               describe_offset(*fields.glossed_offset)));
  found.related.push_back({sentence.range(*fields.zone), "The zone."});
  const bool greenwich = written(draft, id, *fields.gloss).starts_with("GMT");
  offer(found,
        change_to(sentence.range(*fields.gloss), greenwich ? "GMT" + right.substr(3) : right));
  const Zone* other = zone_named(fields.named_zone->counterpart);
  if (other && other->offset == fields.glossed_offset)
    offer(found, change_to_counterpart(draft, id));
  return Verdict::kReported;
}

// "EST" in July.
void check_season(const Draft& draft, TimeId id, Findings& findings) {
  const Time& time = draft.time(id);
  const Zone* zone = time.written.named_zone;
  if (!zone || !zone->offset || zone->counterpart.empty()) return;
  const auto day = day_of_clock(draft, id);
  const auto kept = day ? offset_kept(*zone, *day) : std::nullopt;
  const Zone* other = zone_named(zone->counterpart);
  if (!kept || !other || kept != other->offset || is_quoted(draft, id) ||
      is_called_a_mistake(draft, id))
    return;
  // Queensland, the Northern Territory and the Caribbean keep their standard time all year.
  if (is_one_of(zone->abbreviation, {"AEST", "ACST", "AST"}) &&
      !is_named_nearby(draft, id, "sydney|melbourne|canberra|hobart|adelaide|halifax"))
    return;
  for (const Exception& exception : kExceptions) {
    if (exception.zone == zone->abbreviation && !exception.places.empty() &&
        is_named_nearby(draft, id, exception.places))
      return;
  }
  if (has_any(draft.parse(time.sentence), "regardless|round|saving*|fixed")) return;
  Diagnostic& found =
      findings.add(range_of_clock(draft, id),
                   fmt::format("{} {}, clocks there are on {}, not {}.", day->day ? "On" : "In",
                               day->day ? fmt::format("{} {}", *day->day, month_name(*day->month))
                                        : std::string(month_name(*day->month)),
                               other->abbreviation, zone->abbreviation));
  offer(found, change_to_counterpart(draft, id));
}

void run(const Draft& draft, SentenceId sentence, Findings& findings) {
  Verdict with_previous = Verdict::kUnrelated;
  for (const TimeId id : draft.times_in(sentence)) {
    if (!is_zoned(draft.time(id))) {
      with_previous = Verdict::kUnrelated;
      continue;
    }
    // Of three in a row with a wrong one in the middle, one pair is enough to report.
    const Verdict with_next = with_previous == Verdict::kReported
                                  ? Verdict::kAgrees
                                  : compare(draft, id, id + 1, findings);
    if (with_next == Verdict::kUnrelated &&
        compare_with_gloss(draft, id, findings) == Verdict::kUnrelated &&
        with_previous == Verdict::kUnrelated) {
      check_season(draft, id, findings);
    }
    with_previous = with_next;
  }
}

}  // namespace

const Check kZoneMismatch{
    .name = "zone-mismatch",
    .what = "Finds a wrong conversion between time zones, or a zone that is out of season.",
    .why =
        "Someone will come an hour late. An abbreviation that several zones share passes if any "
        "of them fits, and so does standard time in a place that keeps it all year.",
    .flagged = "The call starts at «3 pm EST (19:00 UTC»).",
    .accepted = "The call starts at 3 pm EST (20:00 UTC).",
    .run = run,
};

}  // namespace thence::checks
