#include "checks/edit_reach.h"

#include <algorithm>

#include "checks/check_context.h"
#include "checks/records/checked_file.h"
#include "markup/language.h"

namespace thence::checks {
namespace {

// `is_english_at` reads no more of a block than this many bytes around a finding, or at its start.
constexpr std::uint32_t kLanguageBytes = 320;

}  // namespace

EditReach::EditReach(const Analysis& analysis, const Revision& changes, bool blocks_changed)
    : revision(changes) {
  const std::vector<PlacedSentence>& sentences = analysis.sentences;
  const auto size = static_cast<SentenceId>(sentences.size());
  if (size == 0 || !changes_text()) return;
  const Splice ids = revision.sentences;
  const SentenceRange around{back_from(ids.start, 1), std::min(ids.new_end + 1, size)};
  const SentenceRange edited =
      ids.start < ids.new_end ? SentenceRange{ids.start, ids.new_end} : around;
  const PlacedSentence& first = sentences[edited.start];
  const PlacedSentence& last = sentences[edited.end - 1];
  const bool is_in_one_block = !blocks_changed && first.block == last.block;

  nearby = around;
  while (nearby.start > 0 && sentences[nearby.start - 1].block == first.block &&
         sentences[nearby.start].offset + kLanguageBytes > first.offset)
    --nearby.start;
  while (nearby.end < size && sentences[nearby.end].block == last.block &&
         sentences[nearby.end].offset < last.offset + last.size + kLanguageBytes)
    ++nearby.end;
  if (!is_in_one_block || first.offset < kLanguageBytes) {
    const SentenceRange all =
        sentences_of(analysis, {back_from(first.paragraph, kLanguageNeighbours + 1),
                                last.paragraph + kLanguageNeighbours + 2});
    // A block is not its own neighbour, so the rest of a chat is left alone if nothing follows it.
    if (!is_in_one_block || sentences[all.start].block != first.block) nearby.start = all.start;
    if (!is_in_one_block || sentences[all.end - 1].block != last.block) nearby.end = all.end;
  }

  // A footnote is listed after the block that it interrupts, so the last sentence may not end last.
  const PlacedSentence& closing = sentences[nearby.end - 1];
  nearby_source = sentences[nearby.start].range().joined(closing.range());
  for (const Block* block = sentences[nearby.start].block; block != closing.block; ++block)
    nearby_source =
        nearby_source.joined(block->pieces.back().source).joined(block[1].pieces.front().source);
}

bool EditReach::move(Diagnostic& diagnostic) const {
  bool is_touched = false;
  const auto move_range = [&](Range& range) {
    is_touched = is_touched || touches(range);
    revision.bytes.move(range);
  };
  move_range(diagnostic.range);
  for (Related& related : diagnostic.related) move_range(related.range);
  for (Fix& fix : diagnostic.fixes) {
    for (Edit& edit : fix.edits) move_range(edit.range);
  }
  return is_touched;
}

std::vector<CachedFinding> to_cache(std::vector<Diagnostic> diagnostics) {
  std::vector<CachedFinding> cached;
  cached.reserve(diagnostics.size());
  for (Diagnostic& diagnostic : diagnostics) cached.push_back({std::move(diagnostic)});
  return cached;
}

}  // namespace thence::checks
