// The structure of a MIME message: its headers and its tree of parts, as ranges of the source. No
// library serves: GMime needs GLib, VMime is under the GPL, libEtPan brings a mail client's network
// stack, and mimetic is no longer kept up.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/range.h"

namespace thence {

struct MimePart {
  std::size_t parent = 0;  // The index of its parent. The message itself has 0.
  Range opening;           // Its first line.
  Range body;
  // In lower case.
  std::string type = "text/plain";
  std::string charset;
  std::string transfer_encoding;
  std::string file_name;
  bool is_attachment = false;

  std::string boundary;
  std::optional<Range> subject;
  std::optional<Range> date;

  bool is_multipart() const { return type.starts_with("multipart/"); }
};

// Whether the text is a message, and not the bare body of one.
bool opens_with_mail_headers(std::string_view source, std::size_t start);

// The message, and then its parts in the order of the source. An attached message is one part.
std::vector<MimePart> split_mime_parts(std::string_view source, std::size_t start);

// A header's value without its comments, which stand in round brackets.
std::string without_mail_comments(std::string_view value);

}  // namespace thence
