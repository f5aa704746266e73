#include "reader/tokenizer.h"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <limits>
#include <stdexcept>

#include "reader/question.h"

namespace thence {
namespace {

constexpr std::uint32_t kStart = 0;
constexpr std::uint32_t kEnd = 2;
constexpr std::uint32_t kMask = 50264;
constexpr std::uint32_t kNoMerge = std::numeric_limits<std::uint32_t>::max();

enum class Kind : std::uint8_t { kLetter, kNumber, kSpace, kOther };

// Returns the kind of the character at `at`, and advances `at` past it.
Kind next_kind(std::string_view text, std::size_t& at) {
  UChar32 c = 0;
  // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions): it is within ICU's macro.
  U8_NEXT_OR_FFFD(reinterpret_cast<const std::uint8_t*>(text.data()), at, text.size(), c);
  if ((U_GET_GC_MASK(c) & U_GC_L_MASK) != 0) return Kind::kLetter;
  if ((U_GET_GC_MASK(c) & U_GC_N_MASK) != 0) return Kind::kNumber;
  return u_isUWhiteSpace(c) != 0 ? Kind::kSpace : Kind::kOther;
}

// A word is an ending such as "'s", or a run of one kind with the space before it.
std::size_t first_word_size(std::string_view text) {
  for (const std::string_view ending : {"'s", "'t", "'re", "'ve", "'m", "'ll", "'d"}) {
    if (text.starts_with(ending)) return ending.size();
  }
  std::size_t end = text.size() > 1 && text[0] == ' ' ? 1 : 0;
  std::size_t last = end;
  const Kind kind = next_kind(text, end);
  for (std::size_t next = end; end < text.size() && next_kind(text, next) == kind; end = next)
    last = end;
  // The last space of a run belongs to the next word.
  return kind == Kind::kSpace && end < text.size() && last > 0 ? last : end;
}

}  // namespace

std::size_t Pieces::holding(std::uint32_t offset) const {
  if (offset == kWholePassage) return 0;
  return static_cast<std::size_t>(std::ranges::upper_bound(starts, offset) - starts.begin());
}

Tokenizer::Tokenizer(const Weights& weights)
    : bytes_(weights.uint32s("bytes")),
      pairs_(weights.uint32s("pairs")),
      merges_(weights.uint32s("merges")) {
  if (bytes_.size() != 256 || pairs_.size() != merges_.size())
    throw std::logic_error("its vocabulary is damaged");
}

std::uint32_t Tokenizer::merge_of(std::uint32_t left, std::uint32_t right) const {
  const std::uint32_t pair = packed_pair(left, right);
  const auto found = std::ranges::lower_bound(pairs_, pair);
  return found != pairs_.end() && *found == pair ? merges_[found - pairs_.begin()] : kNoMerge;
}

void Tokenizer::add_word(std::string_view word, std::uint32_t start, Pieces& pieces) const {
  struct Part {
    std::uint32_t id;
    std::uint32_t start;
    std::uint32_t merge = kNoMerge;  // The merge with the next part.
  };
  std::vector<Part> parts;
  for (const char byte : word) parts.push_back({bytes_[static_cast<unsigned char>(byte)], start++});
  const auto look_up = [&](std::size_t n) {
    parts[n].merge = n + 1 < parts.size() ? merge_of(parts[n].id, parts[n + 1].id) : kNoMerge;
  };
  for (std::size_t n = 0; n < parts.size(); ++n) look_up(n);
  while (true) {
    const auto best = std::ranges::min_element(parts, {}, &Part::merge);
    if (best->merge == kNoMerge) break;
    best->id = static_cast<std::uint16_t>(best->merge);
    const auto n = static_cast<std::size_t>(best - parts.begin());
    parts.erase(best + 1);
    look_up(n);
    if (n > 0) look_up(n - 1);
  }
  for (const Part& part : parts) {
    pieces.ids.push_back(part.id);
    pieces.starts.push_back(part.start);
  }
}

Pieces Tokenizer::cut(std::string_view text) const {
  Pieces pieces{.ids = {kStart}};
  for (std::size_t from = 0; from <= text.size();) {
    const std::size_t end = std::min(text.find(kHiddenWords, from), text.size());
    std::string_view rest = text.substr(from, end - from);
    // The mask token includes the space before it.
    if (end < text.size() && rest.ends_with(' ')) rest.remove_suffix(1);
    auto at = static_cast<std::uint32_t>(from);
    while (!rest.empty()) {
      const std::size_t size = first_word_size(rest);
      add_word(rest.substr(0, size), at, pieces);
      rest.remove_prefix(size);
      at += static_cast<std::uint32_t>(size);
    }
    pieces.ids.push_back(end < text.size() ? kMask : kEnd);
    pieces.starts.push_back(at);
    from = end + 1;
  }
  return pieces;
}

}  // namespace thence
