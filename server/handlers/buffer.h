// The text of an open document as the editor holds it, and the edits that have not yet been sent to
// the worker.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "checks/diagnostic.h"
#include "handlers/later_edits.h"
#include "protocol/json_rpc.h"
#include "protocol/text.h"

namespace thence {

// How one source differs from an earlier one.
struct Changes {
  std::optional<std::string> source;  // The whole source. The first changes must have it.
  std::vector<Edit> edits;            // To be applied in order.

  void append(Changes);
};

class Buffer {
 public:
  Buffer(std::string text, std::int64_t version, lsp::Encoding);

  // Applies a `textDocument/didChange`. If it throws, the edit is lost. The positions of each
  // change are appended to `located`, unless that is null.
  void change(const lsp::Json& params, std::vector<TextChange>* located);
  // A message could not be parsed. If it was an edit, the next edit will skip a version.
  void note_lost_message() { may_have_lost_edit_ = true; }

  // The changes since the last call, or the whole source after `forget_changes`.
  Changes take_changes();
  void forget_changes() { edits_.reset(); }

  std::shared_ptr<const lsp::Text> text() const { return text_; }
  std::int64_t version() const { return version_; }
  // Where the source starts in the text: past a byte-order mark.
  std::uint32_t origin() const;
  // False from a lost edit until the whole text is sent again.
  bool in_sync() const { return in_sync_; }

 private:
  std::shared_ptr<lsp::Text> text_;
  std::int64_t version_;
  lsp::Encoding encoding_;
  std::optional<std::vector<Edit>> edits_;
  bool in_sync_ = true;
  bool may_have_lost_edit_ = false;
};

}  // namespace thence
