// The text of an open document as the editor holds it, and what the worker has yet to hear of it.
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
  std::optional<std::string> source;  // All of it, as the first changes must give it.
  std::vector<Edit> edits;            // Each is made to what the one before it left.

  void append(Changes);
};

class Buffer {
 public:
  Buffer(std::string text, std::int64_t version, lsp::Encoding);

  // Takes the parameters of `textDocument/didChange`. If it throws, the edit is lost. Each
  // change is added to `located`, if that is given.
  void change(const lsp::Json& params, std::vector<TextChange>* located);
  // A message could not be read. If it was an edit, the next version will show it.
  void doubt() { in_doubt_ = true; }

  // Those since the last call, or the whole source after `forget_changes`.
  Changes take_changes();
  void forget_changes() { edits_.reset(); }

  std::shared_ptr<const lsp::Text> text() const { return text_; }
  std::int64_t version() const { return version_; }
  // Where the source starts in the text: past a byte-order mark.
  std::uint32_t origin() const;
  // False from a lost edit until the whole text is sent again.
  bool in_step() const { return in_step_; }

 private:
  std::shared_ptr<lsp::Text> text_;
  std::int64_t version_;
  lsp::Encoding encoding_;
  std::optional<std::vector<Edit>> edits_;
  bool in_step_ = true;
  bool in_doubt_ = false;
};

}  // namespace thence
