#include "handlers/later_edits.h"

#include <algorithm>

namespace thence {
namespace {

using lsp::Position;
using lsp::PositionRange;

// Changes beyond this many are merged into the last, which bounds the cost of mapping a position.
constexpr std::size_t kMostChanges = 64;

TextChange inverse(TextChange change) { return {change.start, change.new_end, change.old_end}; }

// For a position at or after the end of the replaced text.
Position shifted(Position position, TextChange change) {
  const auto moved = [&]<typename Unit>(Unit Position::* part) {
    const auto number = [&](Position of) { return static_cast<std::uint32_t>(of.*part); };
    return Unit{number(position) - number(change.old_end) + number(change.new_end)};
  };
  return {moved(&Position::line),
          position.line == change.old_end.line ? moved(&Position::column) : position.column};
}

PositionRange mapped(PositionRange range, TextChange change) {
  const Position start = range.start >= change.old_end ? shifted(range.start, change)
                                                       : std::min(range.start, change.start);
  if (range.end == range.start) return {start, start};
  if (range.end <= change.start) return {start, range.end};
  return {start, shifted(std::max(range.end, change.old_end), change)};
}

// One change that covers both.
TextChange merged(TextChange first, TextChange second) {
  const Position end = std::max(first.new_end, second.old_end);
  return {std::min(first.start, second.start), shifted(end, inverse(first)), shifted(end, second)};
}

}  // namespace

void LaterEdits::add(std::int64_t version, std::span<const TextChange> changes) {
  if (!asked_version_) asked_version_ = version;
  for (const TextChange& change : changes) {
    if (changes_.size() < kMostChanges) {
      changes_.push_back(change);
    } else {
      changes_.back() = merged(changes_.back(), change);
    }
  }
}

PositionRange LaterEdits::forward(PositionRange asked) const {
  for (const TextChange& change : changes_) asked = mapped(asked, change);
  return asked;
}

PositionRange LaterEdits::backward(PositionRange latest) const {
  for (std::size_t i = changes_.size(); i-- > 0;) latest = mapped(latest, inverse(changes_[i]));
  return latest;
}

bool LaterEdits::replaced(Position asked) const {
  for (const TextChange& change : changes_) {
    if (change.start <= asked && asked < change.old_end) return true;
    asked = mapped({asked, asked}, change).start;
  }
  return false;
}

bool LaterEdits::changed(PositionRange latest) const {
  for (std::size_t i = changes_.size(); i-- > 0;) {
    if (latest.start < changes_[i].new_end && changes_[i].start < latest.end) return true;
    latest = mapped(latest, inverse(changes_[i]));
  }
  return false;
}

}  // namespace thence
