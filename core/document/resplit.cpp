#include "document/resplit.h"

#include <algorithm>

#include "text/sentence_splitter.h"

namespace thence {
namespace {

// Some rules read the size of a sentence's whole block, or whether it has any letters. Their
// answers cannot change while this much of its text, with a word in it, stays.
constexpr std::uint32_t kLeastKeptBytes = 1024;

// How many of the first block's old sentences stay as they are. The next one starts where it did.
std::size_t count_kept_at_head(std::span<const PlacedSentence> old, std::string_view text,
                               std::uint32_t same_head) {
  if (same_head < kLeastKeptBytes) return 0;
  const std::uint32_t safe = last_break_independent_of(text, same_head);
  const auto before =
      std::ranges::partition_point(old,
                                   [&](const PlacedSentence& sentence) {
                                     return sentence.paragraph == old.front().paragraph &&
                                            sentence.offset < safe;
                                   }) -
      old.begin();
  // The sentence that holds `safe`, and the two before it.
  constexpr std::ptrdiff_t kMayChange = 3;
  return static_cast<std::size_t>(std::max<std::ptrdiff_t>(before - kMayChange, 0));
}

// The old sentences at the end of the last block, which stay as they are if the splitting reaches
// the start of one of them.
class Tail {
 public:
  Tail(std::span<const PlacedSentence> old, std::string_view text, std::uint32_t same_tail) {
    if (same_tail < kLeastKeptBytes) return;
    const auto size = static_cast<std::uint32_t>(text.size());
    sentences_ =
        std::ranges::equal_range(old, old.back().paragraph, {}, &PlacedSentence::paragraph);
    const auto end = static_cast<std::uint32_t>(text.find_last_not_of(' ') + 1);
    shift_ = end - (old.back().offset + old.back().size);
    safe_ = first_break_independent_of(text, size - same_tail);
  }

  // How many stay, if a new sentence starts at this offset.
  std::size_t count_from(std::uint32_t offset) const {
    if (offset <= safe_) return 0;
    const auto found =
        std::ranges::lower_bound(sentences_, offset - shift_, {}, &PlacedSentence::offset);
    return found != sentences_.end() && found->offset == offset - shift_ ? sentences_.end() - found
                                                                         : 0;
  }
  // It wraps round if the block has become shorter.
  std::uint32_t shift() const { return shift_; }

 private:
  std::span<const PlacedSentence> sentences_;
  std::uint32_t shift_ = 0;
  std::uint32_t safe_ = UINT32_MAX;
};

// Points the sentences from the replaced ones on at their blocks. `kept` of those after them are in
// the last replaced block.
void point_at_blocks(std::span<PlacedSentence> sentences, std::span<const Block> blocks,
                     Splice replaced, std::size_t kept, Splice replaced_blocks) {
  const bool relocated =
      replaced.start > 0 && sentences[0].block != blocks.data() + sentences[0].paragraph;
  const std::size_t later = replaced.new_end + kept;
  const std::size_t end = relocated || replaced_blocks.moves_the_rest() ? sentences.size() : later;
  for (std::size_t id = relocated ? 0 : replaced.start; id < end; ++id) {
    PlacedSentence& sentence = sentences[id];
    if (id >= later) replaced_blocks.move(sentence.paragraph);
    sentence.block = &blocks[sentence.paragraph];
  }
}

}  // namespace

Splice resplit(std::vector<PlacedSentence>& sentences, std::span<const Block> blocks,
               const ProseChange& change) {
  const auto [first, old_end, end] = change.blocks;
  const Splice all = splice_by_key(sentences, change.blocks, &PlacedSentence::paragraph, 0);
  const auto old = std::span(sentences).subspan(all.start, all.old_end - all.start);
  const auto text_of = [&](std::uint32_t block) -> std::string_view {
    return first < end ? blocks[block].text : std::string_view();
  };
  const std::size_t head = count_kept_at_head(old, text_of(first), change.same_head);
  const Tail tail(old, text_of(end - 1), change.same_tail);

  std::vector<PlacedSentence> fresh;
  std::size_t kept = 0;
  for (std::uint32_t block = first; block < end; ++block) {
    SentenceSplitter splitter(blocks[block].text,
                              block == first && head > 0 ? old[head].offset : 0);
    while (const std::optional<Span> span = splitter.next()) {
      if (block + 1 == end) kept = tail.count_from(span->start);
      if (kept > 0) break;
      fresh.push_back({.paragraph = block, .offset = span->start, .size = span->size()});
    }
  }
  for (PlacedSentence& sentence : old.last(kept)) {
    sentence.paragraph = end - 1;
    sentence.offset += tail.shift();
  }
  const Splice replaced = Splice::of(all.start + head, all.old_end - kept, fresh.size());
  replaced.apply(sentences, std::move(fresh));
  point_at_blocks(sentences, blocks, replaced, kept, change.blocks);
  return replaced;
}

}  // namespace thence
