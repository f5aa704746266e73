// When a document was written, and how we know.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/range.h"
#include "calendar/calendar_time.h"

namespace thence {

// In order of precedence, highest first.
enum class DateSource : std::uint8_t {
  kOption,
  kComment,
  kMetadata,
  kDateline,
  kFileName,
  kConfig,
  kAssumed,  // The day on which the file was last changed, which the editor supplies.
  kNone,
};

std::string_view name(DateSource);

struct DocumentDate {
  std::optional<CalendarTime> value;
  DateSource source = DateSource::kNone;
  std::optional<Range> range;  // Where the document itself gives it.

  friend bool operator==(const DocumentDate&, const DocumentDate&) = default;
};

}  // namespace thence
