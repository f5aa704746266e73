// Pairs the starts and ends in a file's rows, and gives each pair the length that is stated for it.
// They are recognised by the headers of their columns, by the names of their fields, or by standing
// together in one row.
#include <algorithm>
#include <charconv>
#include <map>

#include "checks/records/records.h"
#include "markup/scan.h"

namespace thence::checks {
namespace {

using Kind = FieldRole::Kind;

// How many rows below its start an end or a length may stand.
constexpr std::uint32_t kFieldReach = 4;
constexpr std::size_t kMostOpenStarts = 8;

bool are_alike(const Stamp& a, const Stamp& b) {
  if (a.impossible || b.impossible) return false;
  return a.value.month ? b.value.month.has_value() : a.value.hour && b.value.hour && !b.value.month;
}

// "Length (min)", "Days".
std::optional<Grain> unit_in_header(std::string_view header) {
  if (label_has(header, "min|mins|minutes")) return Grain::kMinute;
  if (label_has(header, "h|hrs|hours")) return Grain::kHour;
  if (label_has(header, "days|nights")) return Grain::kDay;
  return std::nullopt;
}

class TimespanFinder {
 public:
  explicit TimespanFinder(const Records& records)
      : records_(records), analysis_(*records.analysis) {}

  std::vector<Timespan> find() && {
    for (std::uint32_t number = 0; number < records_.rows.size(); ++number) {
      const DocumentRow& row = records_.rows[number];
      if (row.kind == DocumentRow::Kind::kSentence || row.kind == DocumentRow::Kind::kHeading)
        continue;
      // A table row or a mapping of front matter is a complete record, whereas a list may give each
      // field a row of its own.
      const bool is_whole = row.kind == DocumentRow::Kind::kFields ||
                            (row.kind == DocumentRow::Kind::kCells && row.blocks.size() > 2) ||
                            row.stamps.size() > 1;
      std::erase_if(starts_, [&](const Start& start) {
        const std::uint32_t from = records_.stamps[start.stamp].row;
        return is_whole || !is_near(from, number) || records_.rows[from].stamps.size() > 1;
      });
      const std::size_t first = found_.size();
      for (std::uint32_t at = row.stamps.start; at < row.stamps.end; ++at) read_stamp(row, at);
      if (row.kind == DocumentRow::Kind::kFields || found_.empty()) continue;
      if (found_.size() == first + 1) {
        add_length(row, true);
      } else if (found_.size() == first && row.stamps.size() <= 1 && !is_whole &&
                 is_near(records_.stamps[found_.back().end].row, number)) {
        add_length(row, false);
      }
    }
    return std::move(found_);
  }

 private:
  struct Start {
    std::uint32_t stamp = 0;
    std::string of;
  };

  bool is_near(std::uint32_t from, std::uint32_t to) const {
    const DocumentRow& a = records_.rows[from];
    const DocumentRow& b = records_.rows[to];
    return a.series == b.series && b.blocks.start <= a.blocks.end + kFieldReach;
  }

  // Cached, because the same headers and field names recur in every row.
  const FieldRole& role(std::string_view label) {
    const auto [entry, is_new] = roles_.try_emplace(label);
    if (is_new) entry->second = role_of_label(label);
    return entry->second;
  }

  void read_stamp(const DocumentRow& row, std::uint32_t at) {
    const Stamp& stamp = records_.stamps[at];
    if (stamp.ends_range) {
      const Stamp& start = records_.stamps[at - 1];
      if (are_alike(start, stamp) || (start.has_clock() && stamp.has_clock()))
        found_.push_back({at - 1, at});
      return;
    }
    if (records_.range_end(stamp) || stamp.is_weekday()) return;
    const std::string_view label = records_.label(stamp);
    // Only a field has a role. A sentence such as "The doors open at 9" does not.
    const bool is_field = row.kind == DocumentRow::Kind::kFields ||
                          row.kind == DocumentRow::Kind::kCells || trim(label).ends_with(':');
    if (!is_field) return;
    const FieldRole& own = role(label);
    const auto start = std::ranges::find_if(starts_, [&](const Start& each) {
      return each.of == own.of && are_alike(records_.stamps[each.stamp], stamp);
    });
    if (own.kind == Kind::kStart && start != starts_.end()) {
      start->stamp = at;
    } else if (own.kind == Kind::kStart && starts_.size() < kMostOpenStarts) {
      starts_.push_back({at, own.of});
    } else if (own.kind == Kind::kEnd && start != starts_.end()) {
      found_.push_back({.start = start->stamp,
                        .end = at,
                        .is_labelled = true,
                        .is_journey = label_has(label, "arriv*")});
      if (row.kind != DocumentRow::Kind::kFields) starts_.erase(start);
    }
  }

  // A cell that holds a number, under a header that gives the unit.
  std::optional<Length> bare_length(const DocumentRow& row, std::uint32_t number) {
    const Block& cell = records_.block(number);
    const std::string_view header = records_.header(row, number);
    if (!is_ascii_digit(cell.text[0]) || role(header).kind != Kind::kLength) return std::nullopt;
    int count = 0;
    const char* end = cell.text.data() + cell.text.size();
    const auto unit = std::from_chars(cell.text.data(), end, count).ptr == end
                          ? unit_in_header(header)
                          : std::nullopt;
    if (!unit) return std::nullopt;
    const Range range = cell.source_range({0, static_cast<std::uint32_t>(cell.text.size())});
    return Length{range, range, static_cast<double>(count), *unit, true};
  }

  // Nothing if the duration belongs to something else in the row: "a 10-minute break".
  std::optional<Length> length_of(const DocumentRow& row, const Time& time, bool in_own_row) {
    const Meaning& meaning = time.meaning();
    const auto seconds = seconds_in(meaning.period);
    if (!seconds || meaning.modifier != TimeModifier::kNone || meaning.amount_up_to ||
        meaning.working_days)
      return std::nullopt;
    const PlacedSentence& sentence = analysis_.sentences[time.sentence];
    const std::string_view text = sentence.block->text;
    const std::string_view before = text.substr(0, sentence.offset + time.expression->span.start);
    const std::string_view after = text.substr(sentence.offset + time.expression->span.end);
    std::string_view label = records_.header(row, sentence.paragraph);
    if (row.kind == DocumentRow::Kind::kCells && row.blocks.size() == 2 && row.stamps.empty())
      label = records_.block(row.blocks.start).text;
    if (row.kind != DocumentRow::Kind::kCells) {
      const std::vector<std::string> words =
          words_in_label(before.substr(before.size() - std::min<std::size_t>(before.size(), 16)));
      label = !words.empty() && trim(before).ends_with(':') &&
                      role_of_label(words.back()).kind == Kind::kLength
                  ? "length"
                  : "";
    }
    const bool is_labelled = role(label).kind == Kind::kLength &&
                             (row.kind != DocumentRow::Kind::kCells || before.empty());
    const bool is_bracketed = in_own_row && before.ends_with('(') && after.starts_with(')');
    if (!is_labelled && !is_bracketed) return std::nullopt;
    const Period& period = meaning.period;
    const Grain unit = period.rest.empty() ? period.unit : period.rest.back().unit;
    Length length{time.range, std::nullopt, *seconds / seconds_in(unit), unit, is_labelled};
    if (period.rest.empty() && time.written.amount &&
        sentence.block->writable == Writable::kAnything)
      length.amount = sentence.range(*time.written.amount);
    return length;
  }

  // Gives the last timespan the row's length, if the row has exactly one.
  void add_length(const DocumentRow& row, bool in_own_row) {
    const auto block_of = [&](const Time& time) {
      return analysis_.sentences[time.sentence].paragraph;
    };
    while (next_time_ < records_.times.end &&
           block_of(analysis_.times[next_time_]) < row.blocks.start)
      ++next_time_;
    // Each line of a paragraph of fields is a row, and the length may be on a later line.
    const bool is_one_row = row.kind != DocumentRow::Kind::kLine;
    std::optional<Length> length;
    int count = 0;
    const TimeId last = std::min(records_.times.end, next_time_ + kMostTimesInRow);
    for (TimeId id = next_time_; id < last && block_of(analysis_.times[id]) < row.blocks.end;
         ++id) {
      const Time& time = analysis_.times[id];
      if (time.type != TimeType::kDuration) continue;
      const std::uint32_t at =
          analysis_.sentences[time.sentence].offset + time.expression->span.start;
      const bool is_own = is_one_row || row.span.contains(at);
      if (!is_own && (at < row.span.start || !found_.back().is_labelled || count > 0)) continue;
      ++count;
      length = length_of(row, time, in_own_row && is_own);
    }
    for (std::uint32_t cell = row.blocks.start;
         row.kind == DocumentRow::Kind::kCells && cell < row.blocks.end; ++cell) {
      if (const auto bare = bare_length(row, cell)) {
        ++count;
        length = bare;
      }
    }
    if (count == 1 && length && !found_.back().length) found_.back().length = length;
  }

  static constexpr TimeId kMostTimesInRow = 64;

  const Records& records_;
  const Analysis& analysis_;
  TimeId next_time_ = records_.times.start;
  std::map<std::string_view, FieldRole> roles_;
  std::vector<Start> starts_;
  std::vector<Timespan> found_;
};

}  // namespace

std::vector<Timespan> find_timespans(const Records& records) {
  return TimespanFinder(records).find();
}

}  // namespace thence::checks
