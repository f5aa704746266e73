#include "ide/lookup.h"

namespace thence::ide {
namespace {

template <typename Item>
const Item* overlapping(const std::vector<Item>& items, Range range) {
  for (const Item& item : touching(items, range)) {
    if (item.range.overlaps(range)) return &item;
  }
  return nullptr;
}

TimeWord time_word_over(const Analysis& analysis, Range byte) {
  if (const Then* then = overlapping(analysis.thens, byte)) return {.then = then};
  if (const Time* time = overlapping(analysis.times, byte)) return {.time = time};
  return {.event = overlapping(analysis.events, byte)};
}

}  // namespace

TimeWord time_word_at(const Analysis& analysis, std::uint32_t offset) {
  const TimeWord under = time_word_over(analysis, {offset, offset + 1});
  if (under.then || under.time || under.event || offset == 0) return under;
  return time_word_over(analysis, {offset - 1, offset});
}

const Event* event_of(const Analysis& analysis, const Then& then) {
  const auto id = analysis.clause_event(then.place);
  return id ? &analysis.events[*id] : nullptr;
}

const Event* event_before(const Analysis& analysis, const Then& then) {
  const Event* event = event_of(analysis, then);
  if (then.then_class != ThenClass::kSequential || !event || !event->follows) return nullptr;
  return &analysis.events[*event->follows];
}

std::optional<CalendarTime> time_of(const Analysis& analysis, const Then& then) {
  if (!then.antecedent || then.antecedent->value.empty()) return std::nullopt;
  if (then.antecedent->time) return analysis.times[*then.antecedent->time].calendar;
  return from_timex(then.antecedent->value);
}

bool is_guess(const Analysis& analysis, const Then& then) {
  if (then.confidence() < kSure) return true;
  if (!then.antecedent || then.antecedent->kind == AntecedentKind::kNone) return false;
  const Antecedent& antecedent = *then.antecedent;
  if (antecedent.probability < kSure) return true;
  if (antecedent.time) return analysis.times[*antecedent.time].basis == Basis::kGuessed;
  const auto event = analysis.event_at(antecedent.word);
  return !antecedent.value.empty() && (!event || analysis.events[*event].basis == Basis::kGuessed);
}

}  // namespace thence::ide
