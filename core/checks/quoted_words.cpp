#include "checks/quoted_words.h"

#include <unicode/uchar.h>

#include <algorithm>
#include <charconv>
#include <ranges>

#include "markup/scan.h"

namespace thence::checks {
namespace {

// Only this many words of a quote are compared, which bounds the size of the index.
constexpr std::size_t kMostWordsRead = 32;
constexpr std::size_t kMostWordsWritten = 6;
// How many blocks to look back. A footnote is listed after the block that it interrupts, so the
// line may belong to an earlier block.
constexpr std::ptrdiff_t kBlocksToLookBack = 32;

// The runs of letters and digits.
std::vector<Span> words_of(std::string_view text, Span within) {
  std::vector<Span> words;
  for (std::uint32_t at = within.start; at < within.end;) {
    const Character character = character_at(text, at);
    const auto end = static_cast<std::uint32_t>(character.end);
    if (character.code >= 0 && u_isalnum(character.code)) {
      if (words.empty() || words.back().end != at) words.push_back({at, at});
      words.back().end = end;
    }
    at = end;
  }
  return words;
}

// The first straight quotation mark from `from` on, or the first `curly` one.
std::optional<Range> mark_in(std::string_view text, std::size_t from, std::string_view curly) {
  const std::size_t at = std::min(text.find('"', from), text.find(curly, from));
  if (at == std::string_view::npos) return std::nullopt;
  return range_of(at, at + (text[at] == '"' ? 1 : curly.size()));
}

// Replaces unusual punctuation with a space, since it might end the comment, as "--" and "*/" do.
std::string_view harmless(std::string_view gap) {
  return is_one_of(gap, {", ", ". ", ",", ".", ":", "/", "-", "–", "'", "’"}) ? gap : " ";
}

}  // namespace

std::optional<QuotedWords> quoted_words_in(std::string_view argument) {
  const std::optional<Range> opener = mark_in(argument, 0, "“");
  if (!opener) return std::nullopt;
  const std::optional<Range> closer = mark_in(argument, opener->end, "”");
  if (!closer || words_of(argument, {opener->end, closer->start}).empty()) return std::nullopt;
  QuotedWords quoted{argument.substr(0, opener->start),
                     slice(argument, Range{opener->end, closer->start})};
  const std::string_view rest = trim(argument.substr(closer->end));
  if (rest.starts_with('#')) {
    std::from_chars(&rest.front() + 1, &rest.back() + 1, quoted.occurrence);
  }
  return quoted;
}

LineWords::LineWords(const Prose& prose, Range line) {
  const auto first_from = [&](std::uint32_t offset) {
    return std::ranges::partition_point(prose.blocks, [&](const Block& block) {
      return block.pieces.front().source.start < offset;
    });
  };
  const auto next = first_from(line.start);
  const auto last = first_from(line.end);
  for (auto block = next - std::min(next - prose.blocks.begin(), kBlocksToLookBack); block != last;
       ++block) {
    add(*block, line);
  }
}

void LineWords::add(const Block& block, Range line) {
  const auto bytes = std::views::iota(0U, static_cast<std::uint32_t>(block.text.size()));
  const auto prose_at = [&](std::uint32_t offset) {
    const auto found = std::ranges::partition_point(
        bytes, [&](std::uint32_t at) { return block.source_range({at, at + 1}).end <= offset; });
    return static_cast<std::uint32_t>(found - bytes.begin());
  };
  const Span within{prose_at(line.start), prose_at(line.end)};
  std::uint32_t end = within.start;
  for (const Span word : words_of(block.text, within)) {
    words_.push_back({slice(block.text, Span{end, word.start}), slice(block.text, word),
                      block.source_range(word), keys_.size()});
    keys_ += lower_case(words_.back().text) + ' ';
    end = word.end;
  }
}

std::string_view LineWords::key_of(std::size_t first, std::size_t count) const {
  const std::size_t start = words_[first].key_start;
  const Word& last = words_[first + count - 1];
  return std::string_view(keys_).substr(start, last.key_start + last.text.size() + 1 - start);
}

std::span<const std::size_t> LineWords::starts_of(std::string_view key, std::size_t count) {
  const auto [entry, is_new] = index_.try_emplace(count);
  Starts& starts = entry->second;
  for (std::size_t first = 0; is_new && first + count <= words_.size(); ++first) {
    starts[key_of(first, count)].push_back(first);
  }
  const auto found = starts.find(key);
  if (found == starts.end()) return {};
  return found->second;
}

std::vector<Range> LineWords::find(const QuotedWords& quoted) {
  std::vector<Span> words =
      words_of(quoted.words, {0, static_cast<std::uint32_t>(quoted.words.size())});
  words.resize(std::min(words.size(), kMostWordsRead));
  if (words.empty()) return {};
  std::string key;
  for (const Span word : words) key += lower_case(slice(quoted.words, word)) + ' ';
  const std::span<const std::size_t> starts = starts_of(key, words.size());
  if (quoted.occurrence == 0 || quoted.occurrence > starts.size()) return {};
  std::vector<Range> sources(words.size());
  std::ranges::transform(std::span(words_).subspan(starts[quoted.occurrence - 1], words.size()),
                         sources.begin(), &Word::source);
  return sources;
}

std::optional<std::string> LineWords::quote(Range range,
                                            const std::function<bool(Range)>& is_taken) {
  const auto is_inside = [&](const Word& word) { return word.source.overlaps(range); };
  auto first = static_cast<std::size_t>(std::ranges::find_if(words_, is_inside) - words_.begin());
  if (first == words_.size()) return std::nullopt;
  const auto is_free = [&](std::size_t at) {
    return at < words_.size() && !is_taken(words_[at].source);
  };
  std::size_t end = first + 1;
  while (end - first < kMostWordsWritten && is_free(end) && is_inside(words_[end])) ++end;
  if (is_free(end)) ++end;
  if (first > 0 && is_free(first - 1)) --first;

  std::string quoted = '"' + std::string(words_[first].text);
  for (std::size_t at = first + 1; at < end; ++at) {
    quoted.append(harmless(words_[at].gap)).append(words_[at].text);
  }
  quoted += '"';
  const std::span<const std::size_t> starts = starts_of(key_of(first, end - first), end - first);
  const auto earlier = std::ranges::lower_bound(starts, first) - starts.begin();
  return earlier == 0 ? quoted : quoted + " #" + std::to_string(earlier + 1);
}

}  // namespace thence::checks
