#include "entities/events/event_slip.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "calendar/extent.h"
#include "learn/layers.h"
#include "models/models.h"

namespace thence {
namespace {

using Kind = EventDate::Kind;

constexpr auto kYear = static_cast<int>(kDatesInYear);
constexpr auto kMonth = static_cast<int>(kDatesInMonth);

int day_of_year(const EventDate& date) { return (date.first % kYear + kYear) % kYear; }
int year_of(const EventDate& date) { return (date.first - day_of_year(date)) / kYear; }

int grain_of(const EventDate& date) { return bucket(date.days(), {2, 32, kYear, kYear + 1}); }

enum class Agreement : std::uint8_t { kNotGiven, kSame, kDifferent };

Agreement agreement(bool is_given, bool is_same) {
  return !is_given ? Agreement::kNotGiven : is_same ? Agreement::kSame : Agreement::kDifferent;
}

// Whether one typo turns one year into the other: 0 for no, 1 for the last digit, 2 for another
// digit and 3 for two swapped digits.
int typing_slip(int a, int b) {
  if (a == b) return 0;
  if (a / 10 == b / 10) return 1;
  if (a % 10 == b % 10 && (a / 100 == b / 100 || a % 100 == b % 100)) return 2;
  return a / 100 == b / 100 && a % 10 == b / 10 % 10 && b % 10 == a / 10 % 10 ? 3 : 0;
}

int gap_between(const EventDate& a, const EventDate& b) {
  const int days = a.kind == Kind::kFull && b.kind == Kind::kFull
                       ? std::max(a.first - b.last, b.first - a.last)
                       : std::abs(day_of_year(a) - day_of_year(b));
  return bucket(days, {2, 8, 32}) + bucket(days / kYear, {1, 2, 4, 8, 15, 30, 60, 120});
}

void describe_fields(const EventDate& a, const EventDate& b, Features& features) {
  const int grain = std::max(grain_of(a), grain_of(b));
  const bool has_years = a.kind == Kind::kFull && b.kind == Kind::kFull;
  const Agreement year = agreement(has_years, year_of(a) == year_of(b));
  const Agreement month = agreement(grain <= 1, day_of_year(a) / kMonth == day_of_year(b) / kMonth);
  const Agreement day = agreement(grain == 0, day_of_year(a) % kMonth == day_of_year(b) % kMonth);
  features.add("fields", year, month, day);
  features.add("gap", gap_between(a, b));
  features.add("gap and grain", gap_between(a, b), grain);
  features.add("typed", has_years ? typing_slip(year_of(a), year_of(b)) : 0, month);
  features.add("written", a.is_written && b.is_written, has_years);
}

// Describes the sequence of dates around a pair whose dates go backwards.
void describe_run(const EventIndex& index, const DatedPair& pair, Features& features) {
  const EventDate& first_date = pair.other_date;
  const EventDate& second_date = pair.date;
  const auto is_near = [&](EventMentionId id) {
    if (id >= index.mentions().size()) return false;
    const auto [low, high] = std::minmax(index[id].sentence, index[pair.id].sentence);
    return high - low <= kNearSentences;
  };

  const auto dates_from = [&](EventMentionId start, int step) {
    std::vector<EventDate> dates;
    const PlacedEvent* last = &index[start];
    for (EventMentionId id = start + step; is_near(id) && dates.size() < 3; id += step) {
      const PlacedEvent& event = index[id];
      if (!event.context.date.is_known() ||
          (event.sentence == last->sentence && event.time == last->time))
        continue;
      dates.push_back(event.context.date);
      last = &event;
    }
    return dates;
  };
  const std::vector<EventDate> before = dates_from(pair.other, -1);
  const std::vector<EventDate> after = dates_from(pair.id, 1);
  // Whether the sequence rises if one date of the pair is left out: 0 if it has no date on that
  // side, 1 if it falls, and otherwise 1 more than the number of dates that rise.
  const auto rises = [](const std::vector<EventDate>& dates, EventDate last, DateOrder wrong) {
    int count = 0;
    for (const EventDate& date : dates) {
      if (compare(date, last) == wrong) break;
      last = date;
      ++count;
    }
    return dates.empty() ? 0 : 1 + count;
  };
  const int to_first = rises(before, first_date, DateOrder::kLater);
  const int to_second = rises(before, second_date, DateOrder::kLater);
  const int from_first = rises(after, first_date, DateOrder::kEarlier);
  const int from_second = rises(after, second_date, DateOrder::kEarlier);
  features.add("dip", to_first, from_first);
  features.add("spike", to_second, from_second);
  features.add("either", std::min(to_second, 2), std::min(from_first, 2));
  // A run that moves by a year at a time seldom leaps by twenty.
  const int gap = gap_between(first_date, second_date);
  if (from_first > 1)
    features.add("depth", std::clamp(gap - gap_between(first_date, after[0]), -2, 4));
  if (to_second > 1)
    features.add("height", std::clamp(gap - gap_between(second_date, before[0]), -2, 4));
}

}  // namespace

Features slip_features(const EventIndex& index, EventLink::Kind kind, const DatedPair& pair) {
  Features features;
  describe_fields(pair.date, pair.other_date, features);
  if (kind == EventLink::Kind::kBefore) describe_run(index, pair, features);
  return features;
}

float slip_probability(EventLink::Kind kind, const Features& features, float probability) {
  static const std::array<std::span<const float>, 2> tables{event_weights().floats("slip.same"),
                                                            event_weights().floats("slip.before")};
  const std::span<const float> table = tables[static_cast<std::size_t>(kind)];
  // The last value is the bias.
  std::array<float, 2> shares{0, table.back()};
  for (const std::uint32_t hash : features.hashes()) shares[1] += table[hash % (table.size() - 1)];
  // The dates multiply the odds that the words give.
  softmax(shares);
  const float slip = probability * shares[1];
  return slip / (slip + (1 - probability) * shares[0] + 1e-12F);
}

}  // namespace thence
