// Finds the stamps of one block: the times that the grammar has read, and those that only their
// shape shows.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "checks/records/path_date.h"
#include "checks/records/stamp.h"
#include "document/analysis.h"

namespace thence::checks {

// Only this many bytes at the start of a field, a heading, an item or a cell are scanned.
inline constexpr std::size_t kLongestScanned = 100;
inline constexpr std::size_t kLongestLine = 200;
// One reading of an ambiguous date is accepted if it lies within this many days of a certain date.
inline constexpr int kFarthestGuess = 32;

// Appends the stamps of some sentences of one block. Returns whether those also give a length of
// time.
bool add_stamps(const Analysis&, const std::optional<PathDate>&, SentenceRange,
                std::vector<Stamp>&);

// About how many stamps a sentence has, judged without its neighbours.
std::size_t estimate_stamps(const Analysis&, SentenceId);

// The span of the block's text that is on the stamp's line of the source. Nothing for a long line.
std::optional<Span> line_of(std::string_view source, const Block&, const Stamp&);

// The plain-text reader takes every short line for a heading, including a schedule's "9:00 Doors
// open". Tells whether a heading with these stamps is such a line.
bool is_line_of_schedule(const Block&, std::span<const Stamp>);

}  // namespace thence::checks
