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
  if (distance == 0) return;
  for (Block& block : blocks) {
    for (Block::Piece& piece : block.pieces) piece.source = moved(piece.source, distance);
  }
}

// A file's directives, so changed that none of them carries over into the next file.
std::vector<Directive> comments_of(const Prose& prose, std::string_view text) {
  using Kind = Directive::Kind;
  std::vector<Directive> comments;
  if (prose.directives.empty()) return comments;
  std::uint32_t prose_end = 0;
  for (const Block& block : prose.blocks)
    prose_end = std::max(prose_end, block.pieces.back().source.end);
  const std::size_t last_line_end = prose_end == 0 ? 0 : text.find_first_of("\r\n", prose_end);
  bool switches_off = false;
  for (const Directive& comment : prose.directives) {
    const bool covers_a_line = comment.kind == Kind::kIgnore || comment.kind == Kind::kIgnoreAt;
    if (covers_a_line && comment.range.start >= last_line_end) continue;
    switches_off = switches_off || comment.kind == Kind::kOff;
    comments.push_back(comment);
  }
  const auto end = static_cast<std::uint32_t>(text.size());
  if (switches_off) comments.push_back({.kind = Kind::kOn, .range = {end, end}});
  return comments;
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

bool JoinedFiles::set_owner(std::size_t file, const std::shared_ptr<const void>& owner) {
  std::shared_ptr<const void>& kept = files_[file].source.owner;
  if (owner && kept == owner) return false;
  kept = owner;
  return true;
}

ProseChange JoinedFiles::read_all(Analysis& analysis) {
  const std::size_t old_blocks = analysis.prose.blocks.size();
  analysis.prose = {};
  analysis.files.clear();
  std::vector<Block>& blocks = analysis.prose.blocks;
  std::uint32_t start = 0;
  for (File& file : files_) {
    const Range range{start, start + file.size};
    file.prose = read_prose(analysis.text(range), file.source.options.format);
    file.date = find_date(file.prose, file.source.options);
    file.comments = comments_of(file.prose, analysis.text(range));
    file.change.reset();
    blocks.insert(blocks.end(), file.prose.blocks.begin(), file.prose.blocks.end());
    move_blocks(std::span(blocks).last(file.prose.blocks.size()), start);
    analysis.files.push_back({file.source.id, range, file.source.options.format});
    start = range.end + kGapBetweenFiles;
  }
  return {Splice::of(0, old_blocks, blocks.size())};
}

std::optional<ProseChange> JoinedFiles::read_changes(Analysis& analysis) {
  std::vector<Block>& blocks = analysis.prose.blocks;
  std::optional<ProseChange> replaced;
  std::uint32_t start = 0;
  std::uint32_t first = 0;
  for (std::size_t n = 0; n < files_.size(); ++n) {
    File& file = files_[n];
    const Range range{start, start + file.size};
    const Range old_range = std::exchange(analysis.files[n].range, range);
    if (const auto change = std::exchange(file.change, std::nullopt)) {
      const ProseChange own =
          reread_prose(file.prose, analysis.text(range), *change, file.source.options.format);
      file.date = find_date(file.prose, file.source.options);
      file.comments = comments_of(file.prose, analysis.text(range));
      const auto [from, old_end, new_end] = own.blocks;
      std::vector<Block> fresh(file.prose.blocks.begin() + from,
                               file.prose.blocks.begin() + new_end);
      move_blocks(fresh, start);
      const Splice joined{first + from, first + old_end, first + new_end};
      joined.apply(blocks, std::move(fresh));
      const std::span<Block> placed = std::span(blocks).subspan(first, file.prose.blocks.size());
      move_blocks(placed.first(from), start - old_range.start);
      move_blocks(placed.subspan(new_end), range.end - old_range.end);
      replaced = replaced ? ProseChange{replaced->blocks.followed_by(joined), replaced->same_head,
                                        own.same_tail}
                          : ProseChange{joined, own.same_head, own.same_tail};
    } else {
      move_blocks(std::span(blocks).subspan(first, file.prose.blocks.size()),
                  start - old_range.start);
    }
    start = range.end + kGapBetweenFiles;
    first += static_cast<std::uint32_t>(file.prose.blocks.size());
  }
  return replaced;
}

std::optional<ProseChange> JoinedFiles::read(Analysis& analysis) {
  const std::optional<ProseChange> blocks =
      std::exchange(is_read_, true) ? read_changes(analysis) : read_all(analysis);
  analysis.prose.directives.clear();
  for (std::size_t n = 0; n < files_.size(); ++n) {
    for (const Directive& comment : files_[n].comments) {
      analysis.prose.directives.emplace_back(comment).range =
          moved(comment.range, analysis.files[n].range.start);
    }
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
