// The part of `out-of-sequence` that finds an hour which breaks the order of one day's programme,
// or a session that overlaps the next.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "base/words.h"
#include "checks/fixes/stamp_fixes.h"
#include "checks/fixes/time_fixes.h"
#include "checks/rules/out_of_sequence.h"

namespace thence::checks {
namespace {

constexpr int kHalfDay = kMinutesInDay / 2;
// Neighbours that are farther apart may be on different days.
constexpr int kWidestGap = 4 * 60;

struct Session {
  const Stamp* start = nullptr;
  const Stamp* end = nullptr;
};

// Whether the time is written with "am" or "pm".
bool is_marked(const Records& records, const Stamp& stamp) {
  const auto span = stamp.time ? records.analysis->times[*stamp.time].written.clock : std::nullopt;
  if (!span || stamp.am_pm_unknown) return false;
  const Parse& parse = records.analysis->parse(records.analysis->times[*stamp.time].sentence);
  return slice(parse.text, *span).find_first_of("mM") != std::string_view::npos;
}

bool names_room(std::string_view header) {
  return label_has(header, "room|stage|hall|venue|where");
}

// The room, track or place that a row is in, if it names one. Only a room cannot hold two sessions
// at once.
std::string track_of(const Records& records, const DocumentRow& row) {
  std::string track;
  for (std::uint32_t cell = row.blocks.start;
       row.kind == DocumentRow::Kind::kCells && cell < row.blocks.end; ++cell) {
    if (names_room(records.header(row, cell)) ||
        label_has(records.header(row, cell), "track|location|place"))
      track += records.block(cell).text;
  }
  // The room may also be named in the row's subject: "Cats (Room A)".
  const std::string subject = records.subject(row);
  return track.empty() && label_has(subject, "track|room|stage|hall|parallel") ? subject : track;
}

std::optional<std::uint32_t> room_cell(const Records& records, const DocumentRow& row) {
  for (std::uint32_t cell = row.blocks.start; cell < row.blocks.end; ++cell) {
    if (names_room(records.header(row, cell))) return cell;
  }
  return std::nullopt;
}

std::string room_of(const Records& records, const DocumentRow& row) {
  const auto cell = room_cell(records, row);
  return cell ? records.block(*cell).text : "";
}

class HourOrder {
 public:
  HourOrder(const CheckContext& context, const Records& records, std::span<const Session> sessions,
            Findings& findings)
      : context_(context), records_(records), sessions_(sessions), findings_(findings) {
    bool is_open = false;
    bool has_afternoon = false;
    for (const Session& session : sessions) {
      series_.stamps.push_back(session.start);
      series_.places.push_back(session.start->minute_of_day());
      is_open = is_open || session.start->am_pm_unknown;
      has_afternoon =
          has_afternoon || (session.start->value.hour > 12 &&
                            std::ranges::none_of(records.text(*session.start), is_ascii_letter) &&
                            !(session.end && is_marked(records, *session.end)));
    }
    series_.cycle = is_open && !has_afternoon ? kHalfDay : kMinutesInDay;
  }

  void run() {
    // Verses ("3:16") and running times have colons too, so some entry must be clearly a time of
    // day.
    const bool are_hours = std::ranges::any_of(sessions_, [](const Session& session) {
      return session.end || !session.start->am_pm_unknown || session.start->value.hour >= 7;
    });
    if (!are_hours || check_rooms() || check_lengths() || series_.size() < 3) return;
    std::vector<std::size_t> breaks;
    for (std::size_t at = 0; at + 1 < series_.size(); ++at) {
      if (series_.step_at(at) < 0) breaks.push_back(at);
    }
    if (breaks.size() > 2 + series_.size() / 16) return;
    if (breaks.empty()) return check_overlaps();
    std::optional<std::size_t> last;
    for (const std::size_t first : breaks) {
      if (last != first) last = check_break(first);
    }
  }

 private:
  bool are_apart(std::size_t a, std::size_t b) const {
    const std::string own = track_of(records_, records_.row_of(*sessions_[a].start));
    return own != track_of(records_, records_.row_of(*sessions_[b].start));
  }

  bool is_in_wrong_half(std::size_t at) const {
    const int place = series_.places[at] + kHalfDay;
    const int gap = at == 0 ? series_.step(place, series_.places[1])
                            : series_.step(series_.places[at - 1], place);
    return series_.cycle == kMinutesInDay && is_marked(records_, *series_.stamps[at]) &&
           series_.fits(at, place) && gap <= kWidestGap;
  }

  // Returns the row that it reports, if any.
  std::optional<std::size_t> check_break(std::size_t first) {
    std::vector<std::size_t> suspects;
    for (const std::size_t at : {first + 1, first}) {
      if (!series_.is_ordered_without(at)) continue;
      const bool is_inner = at > 0 && at + 1 < series_.size();
      if (is_in_wrong_half(at)) {
        Diagnostic& found =
            report_order(records_, series_, at, is_inner && series_.size() > 3, findings_);
        if (!sessions_[at].end) offer(found, change_half_of_day(context_, *series_.stamps[at]));
        return at;
      }
      if (is_inner && series_.step(series_.places[at - 1], series_.places[at + 1]) <= kWidestGap)
        suspects.push_back(at);
    }
    // A second track, or a second day, starts again at the hour of the first.
    const auto restarts = [&](std::size_t at) { return series_.places[at] == series_.places[0]; };
    if (suspects.empty() || series_.size() < 4 || restarts(first + 1) ||
        are_apart(first, first + 1))
      return std::nullopt;
    // If the sessions have ends, one that ends just as the next starts is in the right place.
    const auto meets_next = [&](std::size_t at) {
      return sessions_[at].end &&
             series_.step(sessions_[at].end->minute_of_day(), series_.places[at + 1]) == 0;
    };
    const std::size_t at =
        suspects.size() == 2 && meets_next(first - 1) ? first + 1 : suspects.front();
    report_order(records_, series_, at, false, findings_);
    return at;
  }

  // Reports "10:00 am to 11:30 pm" among sessions of an hour. Returns whether it did.
  bool check_lengths() {
    std::optional<std::size_t> odd;
    std::size_t short_ones = 0;
    for (std::size_t at = 0; at < series_.size(); ++at) {
      const Stamp* end = sessions_[at].end;
      if (!end || !end->has_clock()) continue;
      const int length =
          (end->minute_of_day() - series_.places[at] + kMinutesInDay) % kMinutesInDay;
      if (length <= kWidestGap) {
        ++short_ones;
      } else if (odd || length <= kHalfDay || length > kHalfDay + kWidestGap ||
                 !is_marked(records_, *end)) {
        return false;
      } else {
        odd = at;
      }
    }
    // Only the last session is judged here. For any other, the next one's start is better evidence.
    if (!odd || short_ones == 0 || *odd + 1 < series_.size() ||
        (*odd > 0 && series_.step_at(*odd - 1) < 0))
      return false;
    const Stamp& end = *sessions_[*odd].end;
    Diagnostic& found = findings_.add(
        end.range,
        fmt::format(R"(This would last over twelve hours, unlike the others. Is "{}" meant?)",
                    end.value.hour < 12 ? "pm" : "am"));
    offer(make_question(found), change_half_of_day(context_, end));
    return true;
  }

  // Reports two sessions at once in one room, if no others clash. Returns whether it did.
  bool check_rooms() {
    constexpr std::size_t kMostAtOnce = 8;
    std::vector<std::string> rooms;
    for (const Session& session : sessions_) {
      const DocumentRow& row = records_.row_of(*session.start);
      const bool has_end =
          session.end && session.end->has_clock() && row.kind == DocumentRow::Kind::kCells;
      rooms.push_back(has_end ? room_of(records_, row) : "");
    }
    std::vector<std::pair<std::size_t, std::size_t>> clashes;
    for (std::size_t second = 1; second < rooms.size(); ++second) {
      for (std::size_t first = second - std::min(second, kMostAtOnce); first < second; ++first) {
        if (!rooms[first].empty() && rooms[first] == rooms[second] &&
            series_.step(series_.places[first], series_.places[second]) >= 0 &&
            series_.step(series_.places[second], sessions_[first].end->minute_of_day()) > 0)
          clashes.emplace_back(first, second);
      }
    }
    const auto is_another = [&](const std::string& room) {
      return !room.empty() && room != rooms[clashes[0].first];
    };
    // Several clashes suggest a session that is listed together with its parts.
    if (clashes.size() != 1 || std::ranges::none_of(rooms, is_another)) return false;
    const auto [first, second] = clashes[0];
    const DocumentRow& row = records_.row_of(*sessions_[second].start);
    const auto range_of = [&](const DocumentRow& each) {
      const Block& cell = records_.block(*room_cell(records_, each));
      return cell.source_range({0, static_cast<std::uint32_t>(cell.text.size())});
    };
    Diagnostic& found = findings_.add(
        range_of(row), fmt::format(R"("{}" is taken until "{}" by the session above.)",
                                   rooms[first], records_.text(*sessions_[first].end)));
    found.related.push_back(
        {range_of(records_.row_of(*sessions_[first].start)), "The other session."});
    make_question(found);
    return true;
  }

  void check_overlaps() {
    std::vector<std::size_t> overlaps;
    std::size_t in_turn = 0;
    for (std::size_t at = 0; at + 1 < series_.size(); ++at) {
      const Stamp* end = sessions_[at].end;
      if (!end || !end->has_clock()) continue;
      const int cycle = end->am_pm_unknown ? kHalfDay : series_.cycle;
      const int length = ((end->minute_of_day() - series_.places[at]) % cycle + cycle) % cycle;
      if (length > series_.step_at(at)) {
        overlaps.push_back(at);
      } else {
        ++in_turn;
      }
    }
    // Several overlaps mean parallel tracks.
    if (overlaps.size() != 1 || in_turn < 1) return;
    const std::size_t at = overlaps[0];
    const Stamp& end = *sessions_[at].end;
    const Stamp* next_end = sessions_[at + 1].end;
    const bool is_wrong_half =
        is_marked(records_, end) &&
        series_.step(series_.places[at], end.minute_of_day() + kHalfDay) > 0 &&
        series_.step(end.minute_of_day() + kHalfDay, series_.places[at + 1]) >= 0 &&
        series_.cycle == kMinutesInDay;
    const bool holds_next = !next_end || !next_end->has_clock() ||
                            series_.step(end.minute_of_day(), next_end->minute_of_day()) <= 0;
    if (!is_wrong_half && (holds_next || series_.step_at(at) == 0 || are_apart(at, at + 1))) return;
    const Stamp& next = *sessions_[at + 1].start;
    Diagnostic& found =
        findings_.add(end.range, fmt::format(R"(This ends at "{}", but the next starts at "{}".)",
                                             records_.text(end), records_.text(next)));
    found.related.push_back({next.range, "The next."});
    if (is_wrong_half) offer(found, change_half_of_day(context_, end));
    question_unless(is_wrong_half && in_turn > 1, found);
  }

  const CheckContext& context_;
  const Records& records_;
  std::span<const Session> sessions_;
  Findings& findings_;
  Sequence series_;
};

}  // namespace

void check_order_of_hours(const CheckContext& context, const Records& records, Findings& findings) {
  struct Run {
    std::vector<Session> sessions;
    const Stamp* day = nullptr;
  };
  std::map<std::uint32_t, Run> runs;  // The current day's sessions, for each series.
  const auto finish = [&](Run& run) {
    if (run.sessions.size() > 1) HourOrder(context, records, run.sessions, findings).run();
    run.sessions.clear();
  };
  auto timespan = records.timespans.begin();
  for (const DocumentRow& row : records.rows) {
    if (!records.is_in_sequence(row) || row.kind == DocumentRow::Kind::kFields) continue;
    const auto stamps = records.stamps_of(row);
    const auto clock = std::ranges::find_if(stamps, &Stamp::has_clock);
    const auto day = std::ranges::find_if(
        stamps, [](const Stamp& stamp) { return stamp.value.day || stamp.weekday; });
    if (clock == stamps.end() && (day == stamps.end() || !runs.contains(row.series))) continue;
    Run& run = runs[row.series];
    if (day != stamps.end()) {
      const auto fields = [](const Stamp& stamp) {
        return std::tie(stamp.value.month, stamp.value.day, stamp.weekday);
      };
      if (!run.day || fields(*run.day) != fields(*day)) finish(run);
      run.day = &*day;
    }
    // A time that does not open its row may be a result, as in "Ann 2:15", or a local time
    // somewhere else.
    if (clock == stamps.end() ||
        (!records.leads(*clock) && !records.leads(stamps.front()) &&
         (row.kind != DocumentRow::Kind::kCells ||
          !label_has(records.header(row, *clock->block), "time|start*|begin*|from|when"))))
      continue;
    if (!run.sessions.empty()) {
      const Session& last = run.sessions.back();
      const Stamp* end = records.range_end(*clock);
      const auto zone = [](const Stamp& start, const Stamp* stop) {
        const Stamp& own = stop && !start.zone ? *stop : start;
        return std::pair(own.zone, own.value.utc_offset);
      };
      if (zone(*last.start, records.range_end(*last.start)) != zone(*clock, end)) finish(run);
    }
    while (timespan != records.timespans.end() && timespan->end < row.stamps.start) ++timespan;
    const bool has_end = timespan != records.timespans.end() &&
                         &records.stamps[timespan->start] == &*clock && !timespan->is_journey;
    run.sessions.push_back({&*clock, has_end ? &records.stamps[timespan->end] : nullptr});
  }
  for (auto& [series, run] : runs) finish(run);
}

}  // namespace thence::checks
