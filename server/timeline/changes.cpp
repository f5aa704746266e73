#include "timeline/changes.h"

#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <string_view>

#include "base/list_difference.h"

namespace thence {
namespace {

// For each new item, the index of the old one that it probably was.
using Matches = std::vector<std::optional<std::uint32_t>>;

// Matches the common start and end of two lists, and between them the items with the same key, in
// turn. `is_same` is a quicker test for equal keys.
template <typename Item, typename Key, typename IsSame>
void add_matches(std::span<const Item> before, std::span<const Item> after, std::uint32_t offset,
                 const Key& key, const IsSame& is_same, Matches& matches) {
  const Splice changed =
      difference_of(before.size(), after.size(),
                    [&](std::size_t a, std::size_t b) { return is_same(before[a], after[b]); });
  std::multimap<decltype(key(before[0])), std::uint32_t> unmatched;
  for (std::uint32_t n = changed.start; n < changed.old_end; ++n)
    unmatched.emplace(key(before[n]), n);
  for (std::uint32_t n = 0; n < after.size(); ++n) {
    std::optional<std::uint32_t>& match = matches.emplace_back();
    if (n < changed.start || n >= changed.new_end) {
      match = offset + (n < changed.start ? n : n - changed.new_end + changed.old_end);
    } else if (const auto found = unmatched.lower_bound(key(after[n]));
               found != unmatched.end() && found->first == key(after[n])) {
      match = offset + found->second;
      unmatched.erase(found);
    }
  }
}

Matches match_rows(std::span<const TimelineRow> before, std::span<const TimelineRow> after) {
  const auto key = [](const TimelineRow& row) {
    return std::pair<std::string_view, std::string_view>(row.text->label, row.text->word);
  };
  const auto is_same = [&](const TimelineRow& a, const TimelineRow& b) {
    return a.text == b.text || key(a) == key(b);
  };
  const auto events_in = [](std::span<const TimelineRow> rows) {
    const auto is_event = [](const TimelineRow& row) { return !row.id.is_record; };
    return static_cast<std::uint32_t>(std::ranges::partition_point(rows, is_event) - rows.begin());
  };
  const std::uint32_t was = events_in(before);
  const std::uint32_t is = events_in(after);
  Matches matches;
  matches.reserve(after.size());
  add_matches(before.first(was), after.first(is), 0, key, is_same, matches);
  add_matches(before.subspan(was), after.subspan(is), was, key, is_same, matches);
  return matches;
}

// It goes by the order of their ids, which tells namesakes apart and which an edit seldom changes.
Matches match_people(std::span<const PersonRow> before, std::span<const PersonRow> after) {
  const auto by_id = [](std::span<const PersonRow> people) {
    std::vector<const PersonRow*> sorted;
    for (const PersonRow& person : people) sorted.push_back(&person);
    std::ranges::sort(sorted, {}, &PersonRow::id);
    return sorted;
  };
  const std::vector<const PersonRow*> was = by_id(before);
  const std::vector<const PersonRow*> is = by_id(after);
  const auto key = [](const PersonRow* person) { return std::string_view(person->name); };
  const auto is_same = [](const PersonRow* a, const PersonRow* b) { return a->name == b->name; };
  Matches sorted;
  add_matches(std::span(was), std::span(is), 0, key, is_same, sorted);
  Matches matches(after.size());
  for (std::size_t n = 0; n < is.size(); ++n) {
    if (sorted[n])
      matches[is[n] - after.data()] = static_cast<std::uint32_t>(was[*sorted[n]] - before.data());
  }
  return matches;
}

// The fewest steps that give each of these numbers its shift. One that is listed twice gets one of
// its shifts.
template <typename Shift>
std::vector<ShiftStep<Shift>> as_steps(std::vector<ShiftStep<Shift>> shifts) {
  constexpr auto kFrom = &ShiftStep<Shift>::from;
  if (!std::ranges::is_sorted(shifts, {}, kFrom)) std::ranges::stable_sort(shifts, {}, kFrom);
  std::vector<ShiftStep<Shift>> steps;
  for (const ShiftStep<Shift>& shift : shifts) {
    if (shift.by != (steps.empty() ? Shift{} : steps.back().by)) steps.push_back(shift);
  }
  return steps;
}

template <typename Shift>
Shift shift_at(const std::vector<ShiftStep<Shift>>& steps, std::uint32_t number) {
  const auto next = std::ranges::upper_bound(steps, number, {}, &ShiftStep<Shift>::from);
  return next == steps.begin() ? Shift{} : std::prev(next)->by;
}

template <typename Number>
std::int64_t gap(Number from, Number to) {
  return static_cast<std::int64_t>(to) - static_cast<std::int64_t>(from);
}

RowShift shift_between(const TimelineRow& a, const TimelineRow& b) {
  return {gap(a.told, b.told), gap(a.place.start, b.place.start), gap(a.place.line, b.place.line),
          gap(a.place.column, b.place.column),
          gap(a.place.range.start.column, b.place.range.start.column)};
}

// Whether applying the shifts to the old row gives the new one.
bool becomes(const TimelineRow& a, const TimelineRow& b, const TimelineChanges& changes) {
  const auto is_row = [&](RowId was, RowId is) {
    const IdShifts& shifts = was.is_record ? changes.record_ids : changes.event_ids;
    return was.is_record == is.is_record && gap(was.index, is.index) == shift_at(shifts, was.index);
  };
  const auto is_person = [&](EntityId was, EntityId is) {
    return gap(was, is) == shift_at(changes.person_ids, was);
  };
  const auto is_age = [&](const TimelineRow::Age& was, const TimelineRow::Age& is) {
    return is_person(was.person, is.person) && was.least == is.least && was.most == is.most;
  };
  const RowShift shift = shift_at(changes.moves, a.told);
  const lsp::PositionRange& from = a.place.range;
  const lsp::PositionRange& to = b.place.range;
  const bool is_in_place = shift == shift_between(a, b) && a.place.file == b.place.file &&
                           gap(a.place.end, b.place.end) == shift.start &&
                           gap(from.start.line, to.start.line) == shift.line &&
                           gap(from.end.line, to.end.line) == shift.line &&
                           gap(from.end.column, to.end.column) == shift.character;
  return is_in_place && is_row(a.id, b.id) && (a.text == b.text || *a.text == *b.text) &&
         a.time == b.time && a.conflicts == b.conflicts &&
         (a.repeats && b.repeats ? is_row(*a.repeats, *b.repeats) : a.repeats == b.repeats) &&
         std::ranges::equal(a.people, b.people, is_person) &&
         std::ranges::equal(a.ages, b.ages, is_age);
}

bool becomes(const PersonRow& a, const PersonRow& b, const TimelineChanges& changes) {
  return gap(a.id, b.id) == shift_at(changes.person_ids, a.id) && a.name == b.name &&
         a.aliases == b.aliases && a.born == b.born && a.died == b.died && a.is_main == b.is_main;
}

template <typename Item>
void drop_changed(const std::vector<Item>& before, const std::vector<Item>& after,
                  const TimelineChanges& changes, Matches& matches) {
  for (std::size_t n = 0; n < after.size(); ++n) {
    if (matches[n] && !becomes(before[*matches[n]], after[n], changes)) matches[n].reset();
  }
}

void add_old(std::vector<ListPart>& parts, std::uint32_t position) {
  const bool continues = !parts.empty() && parts.back().count > 0 &&
                         parts.back().start + parts.back().count == position;
  if (!continues) parts.push_back({position});
  ++parts.back().count;
}

TimelineChanges shifts_between(const TimelineData& before, const TimelineData& after,
                               const Matches& rows, const Matches& people) {
  TimelineChanges all;
  all.moves.reserve(rows.size());
  for (std::size_t n = 0; n < rows.size(); ++n) {
    if (!rows[n]) continue;
    const TimelineRow& was = before.rows[*rows[n]];
    (was.id.is_record ? all.record_ids : all.event_ids)
        .push_back({was.id.index, gap(was.id.index, after.rows[n].id.index)});
    all.moves.push_back({was.told, shift_between(was, after.rows[n])});
  }
  for (std::size_t n = 0; n < people.size(); ++n) {
    if (!people[n]) continue;
    const EntityId was = before.people[*people[n]].id;
    all.person_ids.push_back({was, gap(was, after.people[n].id)});
  }
  return {as_steps(std::move(all.event_ids)), as_steps(std::move(all.record_ids)),
          as_steps(std::move(all.person_ids)), as_steps(std::move(all.moves))};
}

}  // namespace

TimelineChanges changes_between(const TimelineData& before, const TimelineData& after) {
  Matches rows = match_rows(before.rows, after.rows);
  Matches people = match_people(before.people, after.people);
  TimelineChanges changes = shifts_between(before, after, rows, people);
  drop_changed(before.rows, after.rows, changes, rows);
  drop_changed(before.people, after.people, changes, people);

  std::vector<std::uint32_t> position(before.rows.size());
  for (std::uint32_t n = 0; n < before.order.size(); ++n) position[before.order[n]] = n;
  for (const std::uint32_t n : after.order)
    rows[n] ? add_old(changes.events, position[*rows[n]]) : changes.events.push_back({n});
  for (std::uint32_t n = 0; n < people.size(); ++n)
    people[n] ? add_old(changes.people, *people[n]) : changes.people.push_back({n});
  return changes;
}

}  // namespace thence
