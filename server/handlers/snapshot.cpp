#include "handlers/snapshot.h"

#include <algorithm>

#include "document/copy.h"

namespace thence {
namespace {

constexpr std::uint32_t kBytesBefore = 1500;
constexpr std::uint32_t kBytesAfter = 500;

}  // namespace

AnalysisOptions editor_options(const Settings& settings, Format format, const std::string& path) {
  AnalysisOptions options = settings.analysis_options(format, path);
  // The links between events are not kept. The few requests that need them compute their own.
  options.detail = Detail::kEvents;
  return options;
}

Snapshot copy_of(const Snapshot& snapshot) {
  Snapshot copy = snapshot;
  copy.state.text = std::make_shared<const lsp::Text>(*snapshot.state.text);
  copy.analysis = copy_of(*snapshot.analysis);
  copy.undated = nullptr;
  copy.alone = nullptr;
  return copy;
}

Snapshot excerpt_of(const Snapshot& snapshot, Range range) {
  const Analysis& whole = *snapshot.analysis;
  const auto size = static_cast<std::uint32_t>(whole.source.size());
  const Range wanted{range.start - std::min(range.start, kBytesBefore),
                     std::min(size, range.end + kBytesAfter)};
  // It starts in prose, because the middle of a code block would read as prose.
  const auto block = std::ranges::partition_point(whole.prose.blocks, [&](const Block& other) {
    return other.pieces.empty() || other.pieces.back().source.end <= wanted.start;
  });
  std::uint32_t start = size;
  if (block != whole.prose.blocks.end()) start = block->pieces.front().source.start;
  const auto next_space = [&](std::uint32_t from) {
    const std::size_t at = whole.source.find_first_of(" \n", from);
    return static_cast<std::uint32_t>(std::min<std::size_t>(at, size));
  };
  if (start < wanted.start) start = next_space(wanted.start);
  const std::uint32_t end = std::max(start, next_space(wanted.end));

  AnalysisOptions options = snapshot.state.options;
  options.date = snapshot.date;
  options.reader = nullptr;
  Snapshot excerpt{.state = snapshot.state,
                   .stage = Snapshot::Stage::kExcerpt,
                   .analysis = analyze(std::string(whole.text({start, end})), options)};
  excerpt.state.origin += start;
  return excerpt;
}

}  // namespace thence
