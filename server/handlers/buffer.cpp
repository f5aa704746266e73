#include "handlers/buffer.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "base/byte_order_mark.h"
#include "base/utf8.h"
#include "protocol/params.h"

namespace thence {
namespace {

struct ContentChange {
  std::optional<lsp::PositionRange> range;
  const std::string* text;
};

// All the changes are parsed before any is applied, so that an invalid one leaves the text as it
// was.
std::vector<ContentChange> content_changes(const lsp::Json& params) {
  std::vector<ContentChange> changes;
  for (const lsp::Json& change : lsp::array_at(params, "contentChanges")) {
    const bool whole = lsp::member(change, "range").is_null();
    changes.push_back({whole ? std::nullopt : std::optional(lsp::range_at(change, "range")),
                       &lsp::string_at(change, "text")});
  }
  return changes;
}

lsp::Position position_in(const lsp::Text& text, std::size_t offset) {
  return lsp::Locator(text).position_of(static_cast<lsp::ByteOffset>(offset));
}

// Moves a position that is past the end of its line to that end.
lsp::Position clamped(const lsp::Text& text, lsp::Position position) {
  return lsp::Locator(text).position_of(text.offset_of(position));
}

// The changed part of a text: what is left without the common prefix and suffix.
TextChange difference(const lsp::Text& before, const lsp::Text& after) {
  const std::string& a = before.bytes();
  const std::string& b = after.bytes();
  auto head = std::ranges::mismatch(a, b).in1 - a.begin();
  while (head > 0 && continues_character(a[head])) --head;
  auto tail =
      std::mismatch(a.rbegin(), a.rend() - head, b.rbegin(), b.rend() - head).first - a.rbegin();
  while (tail > 0 && continues_character(a[a.size() - tail])) --tail;
  return {position_in(before, head), position_in(before, a.size() - tail),
          position_in(after, b.size() - tail)};
}

}  // namespace

void Changes::append(Changes later) {
  if (later.source) {
    *this = std::move(later);
  } else {
    std::ranges::move(later.edits, std::back_inserter(edits));
  }
}

Buffer::Buffer(std::string text, std::int64_t version, lsp::Encoding encoding)
    : text_(std::make_shared<lsp::Text>(std::move(text), encoding)),
      version_(version),
      encoding_(encoding) {}

std::uint32_t Buffer::origin() const {
  return text_->bytes().starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
}

void Buffer::change(const lsp::Json& params, std::vector<TextChange>* located) {
  // Both are restored only at the end, so that an exception leaves the buffer out of sync.
  bool in_sync = std::exchange(in_sync_, false);
  std::optional<std::vector<Edit>> edits = std::exchange(edits_, std::nullopt);

  const std::int64_t version = lsp::integer_at(params, "textDocument.version");
  const std::vector<ContentChange> changes = content_changes(params);
  if (std::exchange(may_have_lost_edit_, false) && version != version_ + 1) in_sync = false;
  version_ = version;
  for (const auto& [range, text] : changes) {
    if (!range) {
      lsp::Text whole(*text, encoding_);
      if (located) located->push_back(difference(*text_, whole));
      *text_ = std::move(whole);
      edits.reset();
      in_sync = true;
      continue;
    }
    if (located) {
      const auto [start, end] = std::minmax(range->start, range->end);
      located->push_back({clamped(*text_, start), clamped(*text_, end)});
    }
    const auto [from, to] = text_->replace(*range, *text);
    const Range bytes{static_cast<std::uint32_t>(from), static_cast<std::uint32_t>(to)};
    if (located) located->back().new_end = position_in(*text_, bytes.start + text->size());
    // A byte-order mark may have come or gone.
    if (bytes.start == 0) edits.reset();
    if (edits) edits->push_back({{bytes.start - origin(), bytes.end - origin()}, *text});
  }
  in_sync_ = in_sync;
  edits_ = std::move(edits);
}

Changes Buffer::take_changes() {
  std::optional<std::vector<Edit>> edits = std::exchange(edits_, std::vector<Edit>());
  if (edits) return {.edits = *std::move(edits)};
  std::string source;
  source.reserve(text_->bytes().capacity());  // Spare capacity, as in lsp::Text.
  source.append(text_->bytes(), origin());
  return {.source = std::move(source)};
}

}  // namespace thence
