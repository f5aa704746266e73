#include "document/joined_files.h"

#include <algorithm>
#include <utility>

#include "document/find_date.h"

namespace thence {
namespace {

// An unsigned `distance` wraps round, so this moves a range back as well.
Range moved(Range range, std::uint32_t distance) {
  return {range.start + distance, range.end + distance};
}

void move_blocks(std::span<Block> blocks, std::uint32_t distance) {
  for (Block& block : blocks) {
    for (Block::Piece& piece : block.pieces) piece.source = moved(piece.source, distance);
  }
}

// Appends a file's directives, so that none of them carries over into the next file.
void add_comments(const Prose& prose, Range file, std::string_view text,
                  std::vector<Directive>& all) {
  using Kind = Directive::Kind;
  std::uint32_t prose_end = 0;
  if (!prose.directives.empty()) {
    for (const Block& block : prose.blocks)
      prose_end = std::max(prose_end, block.pieces.back().source.end);
  }
  const std::size_t last_line_end = prose_end == 0 ? 0 : text.find_first_of("\r\n", prose_end);
  bool switches_off = false;
  for (const Directive& comment : prose.directives) {
    const bool covers_a_line = comment.kind == Kind::kIgnore || comment.kind == Kind::kIgnoreAt;
    if (covers_a_line && comment.range.start >= last_line_end) continue;
    switches_off = switches_off || comment.kind == Kind::kOff;
    all.push_back(comment);
    all.back().range = moved(comment.range, file.start);
  }
  if (switches_off) all.push_back({.kind = Kind::kOn, .range = {file.end, file.end}});
}

}  // namespace

JoinedFiles::JoinedFiles(std::span<const SourceFile> files, std::string& source) {
  source.clear();
  for (const SourceFile& file : files) {
    source.append(file.text).append(kGapBetweenFiles, '\n');
    files_.push_back({.source = file, .size = static_cast<std::uint32_t>(file.text.size())});
    files_.back().source.text = {};
  }
}

bool JoinedFiles::has_layout_of(std::span<const SourceFile> files) const {
  return std::ranges::equal(files_, files, [](const File& kept, const SourceFile& file) {
    return kept.source.id == file.id && kept.source.options == file.options &&
           kept.source.included_by == file.included_by;
  });
}

void JoinedFiles::note_edit(std::size_t file, std::string_view text, Splice bytes) {
  std::optional<SourceChange>& change = files_[file].change;
  if (!change) change = {.bytes = {bytes.start, bytes.start, bytes.start}};
  change->add(text, bytes);
  files_[file].size += bytes.new_end - bytes.old_end;
}

Splice JoinedFiles::read_all(Analysis& analysis) {
  const std::size_t old_blocks = analysis.prose.blocks.size();
  analysis.prose = {};
  analysis.files.clear();
  std::vector<Block>& blocks = analysis.prose.blocks;
  std::uint32_t start = 0;
  for (File& file : files_) {
    const Range range{start, start + file.size};
    file.prose = read_prose(analysis.text(range), file.source.options.format);
    file.date = find_date(file.prose, file.source.options);
    file.change.reset();
    blocks.insert(blocks.end(), file.prose.blocks.begin(), file.prose.blocks.end());
    move_blocks(std::span(blocks).last(file.prose.blocks.size()), start);
    analysis.files.push_back({file.source.id, range, file.source.options.format});
    start = range.end + kGapBetweenFiles;
  }
  return Splice::of(0, old_blocks, blocks.size());
}

std::optional<Splice> JoinedFiles::read_changes(Analysis& analysis) {
  std::vector<Block>& blocks = analysis.prose.blocks;
  std::optional<Splice> replaced;
  std::uint32_t start = 0;
  std::uint32_t first = 0;
  for (std::size_t n = 0; n < files_.size(); ++n) {
    File& file = files_[n];
    const Range range{start, start + file.size};
    const Range old_range = std::exchange(analysis.files[n].range, range);
    if (const auto change = std::exchange(file.change, std::nullopt)) {
      const Splice own =
          reread_prose(file.prose, analysis.text(range), *change, file.source.options.format);
      file.date = find_date(file.prose, file.source.options);
      const Splice joined{first + own.start, first + own.old_end, first + own.new_end};
      joined.apply(blocks, std::vector<Block>(own.new_end - own.start));
      std::ranges::copy(file.prose.blocks, blocks.begin() + first);
      move_blocks(std::span(blocks).subspan(first, file.prose.blocks.size()), start);
      replaced = replaced ? replaced->followed_by(joined) : joined;
    } else if (start != old_range.start) {
      move_blocks(std::span(blocks).subspan(first, file.prose.blocks.size()),
                  start - old_range.start);
    }
    start = range.end + kGapBetweenFiles;
    first += static_cast<std::uint32_t>(file.prose.blocks.size());
  }
  return replaced;
}

std::optional<Splice> JoinedFiles::read(Analysis& analysis) {
  const std::optional<Splice> blocks =
      std::exchange(is_read_, true) ? read_changes(analysis) : read_all(analysis);
  analysis.prose.directives.clear();
  for (std::size_t n = 0; n < files_.size(); ++n) {
    const Range range = analysis.files[n].range;
    add_comments(files_[n].prose, range, analysis.text(range), analysis.prose.directives);
  }
  return blocks;
}

bool JoinedFiles::find_dates(Analysis& analysis, Splice bytes) const {
  std::vector<WorkFile>& files = analysis.files;
  bool redated = false;
  for (std::size_t n = 0; n < files.size(); ++n) {
    WorkFile& file = files[n];
    DocumentDate date = files_[n].date;
    if (date.range) date.range = moved(*date.range, file.range.start);
    const std::optional<std::size_t> master = files_[n].source.included_by;
    if (master && date.source >= DateSource::kConfig && files[*master].date.source < date.source)
      date = files[*master].date;
    if (file.date.range) bytes.move(*file.date.range);
    if (std::exchange(file.date, date) == date) continue;
    redated = true;
    file.day = date.value ? std::optional(day_of(*date.value)) : std::nullopt;
    file.day_value = file.day ? to_timex(*file.day) : "";
  }
  const bool agree = !files.empty() && std::ranges::all_of(files, [&](const WorkFile& file) {
    return file.date.value == files.front().date.value;
  });
  analysis.date = agree ? files.front().date : DocumentDate();
  return redated;
}

}  // namespace thence
