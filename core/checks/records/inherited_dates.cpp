// Gives each section the date that its incomplete dates inherit: that of its own heading, of a
// heading above it, of the title or of the path. Under "March 2024", "the 5th" is 5 March 2024.
#include "checks/records/records.h"

namespace thence::checks {
namespace {

// Overrides the date that a section inherits with the date in its own heading, `row`.
void override_from(const Records& records, const DocumentRow& row, Section& section) {
  std::optional<CalendarTime> date;
  std::optional<Range> year_source;
  for (const Stamp& stamp : records.stamps_of(row)) {
    const CalendarTime& value = stamp.value;
    if (stamp.impossible || (!value.year && !value.month) || records.is_limit(stamp)) continue;
    if (value.year && !year_source) year_source = stamp.range;
    if (!date) {
      date = date_of(value);
    } else if (date->year && value.year && date->year != value.year) {
      section.inherited = {};
      return;
    } else if (!date->month || !value.month) {
      // The parts of one date may stand apart: "Annual meeting 2024, 5 March".
      date = {.year = date->year ? date->year : value.year,
              .month = date->month ? date->month : value.month,
              .day = date->month ? date->day : value.day};
    } else {
      if (!date->year) date->year = value.year;
      if (date->month != value.month) date->month.reset();
      date->day.reset();
    }
  }
  if (!date) return;
  if (year_source) section.year_source = year_source;
  const auto above = section.inherited.month ? days_of(section.inherited) : std::nullopt;
  if (!date->year && above && date->month) date = in_year_nearest(*date, above->last);
  if (!date->year) date->year = section.inherited.year;
  section.inherited = date_of(*date);
}

}  // namespace

void inherit_dates(Records& records, std::size_t first) {
  std::vector<Section>& sections = records.sections;
  if (records.path && first == 0) sections[0].inherited = records.path->value;
  for (const std::uint32_t title : records.titles) {
    if (sections[title].row)
      override_from(records, records.rows[*sections[title].row], sections[0]);
  }
  for (std::size_t at = std::max<std::size_t>(first, 1); at < sections.size(); ++at) {
    Section& section = sections[at];
    section.inherited = sections[section.parent].inherited;
    section.year_source = sections[section.parent].year_source;
    if (section.row) override_from(records, records.rows[*section.row], section);
  }
}

}  // namespace thence::checks
