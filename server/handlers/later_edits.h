// The edits that arrived while a request waited. They map its positions forward to the text that is
// analysed, and the answer's positions back to the text that was asked about.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "protocol/text.h"

namespace thence {

// The text from `start` to `old_end` was replaced by text that ends at `new_end`.
struct TextChange {
  lsp::Position start;
  lsp::Position old_end;
  lsp::Position new_end;
};

class LaterEdits {
 public:
  // `version` is the version before these changes, which apply in order.
  void add(std::int64_t version, std::span<const TextChange>);

  bool empty() const { return changes_.empty(); }
  // Nothing while there has been no edit.
  std::optional<std::int64_t> asked_version() const { return asked_version_; }

  // Text that is inserted at either end stays outside the range.
  lsp::PositionRange forward(lsp::PositionRange asked) const;
  lsp::PositionRange backward(lsp::PositionRange latest) const;

  // Whether the character at this position of the asked text is gone.
  bool replaced(lsp::Position asked) const;
  // Whether this range of the latest text differs from what the asked text had there.
  bool changed(lsp::PositionRange latest) const;

 private:
  std::optional<std::int64_t> asked_version_;
  std::vector<TextChange> changes_;
};

}  // namespace thence
