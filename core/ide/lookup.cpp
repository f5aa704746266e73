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
  // An anaphor with no antecedent may be a time expression in its own right: "at this time".
  const Anaphor* cousin = overlapping(analysis.cousins, byte);
  const Time* time = overlapping(analysis.times, byte);
  if (cousin && (!time || cousin->antecedent->kind != AntecedentKind::kNone))
    return {.cousin = cousin};
  if (time) return {.time = time};
  return {.event = overlapping(analysis.events, byte)};
}

}  // namespace

TimeWord time_word_at(const Analysis& analysis, std::uint32_t offset) {
  const TimeWord under = time_word_over(analysis, {offset, offset + 1});
  if (under.then || under.cousin || under.time || under.event || offset == 0) return under;
  return time_word_over(analysis, {offset - 1, offset});
}

const Event* event_of(const Analysis& analysis, const Anaphor& anaphor) {
  const auto id = analysis.clause_event(anaphor.place);
  return id ? &analysis.events[*id] : nullptr;
}

std::optional<Placement> placement_of(const Analysis& analysis, const Antecedent& antecedent) {
  if (antecedent.time || antecedent.kind == AntecedentKind::kNone) return std::nullopt;
  const auto event = analysis.event_at(antecedent.word);
  const auto placed = event ? place_event(analysis, analysis.events[*event]) : std::nullopt;
  const bool says_more =
      placed && (placed->replaces_reference || (antecedent.value.empty() && placed->is_narrow()));
  return says_more ? placed : std::nullopt;
}

std::string value_of(const Analysis& analysis, const Antecedent& antecedent) {
  const auto placed = placement_of(analysis, antecedent);
  if (!placed) return antecedent.value;
  return placed->value && placed->value->grain <= Grain::kYear ? to_timex(*placed->value) : "";
}

std::optional<CalendarTime> time_of(const Analysis& analysis, const Anaphor& anaphor) {
  if (!anaphor.antecedent) return std::nullopt;
  if (anaphor.antecedent->time) return analysis.times[*anaphor.antecedent->time].calendar;
  const std::string value = value_of(analysis, *anaphor.antecedent);
  return value.empty() ? std::nullopt : from_timex(value);
}

bool is_guess(const Analysis& analysis, const Anaphor& anaphor) {
  if (!anaphor.antecedent || anaphor.antecedent->kind == AntecedentKind::kNone) return false;
  const Antecedent& antecedent = *anaphor.antecedent;
  if (antecedent.probability < kSure) return true;
  if (antecedent.time) return analysis.times[*antecedent.time].basis == Basis::kGuessed;
  if (const auto placed = placement_of(analysis, antecedent))
    return placed->basis == Basis::kGuessed;
  const auto event = analysis.event_at(antecedent.word);
  return !antecedent.value.empty() && (!event || analysis.events[*event].basis == Basis::kGuessed);
}

bool is_guess(const Analysis& analysis, const Then& then) {
  return then.confidence() < kSure || is_guess(analysis, static_cast<const Anaphor&>(then));
}

}  // namespace thence::ide
