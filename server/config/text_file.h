// Turns a file's bytes into UTF-8 and back again, through ICU. A byte-order mark names the
// encoding. Without one, a file is UTF-8 if it can be, and Windows-1252 if it cannot.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "base/result.h"

struct UConverter;

namespace thence {

struct FileEncoding {
  std::string name = "UTF-8";  // ICU's.
  std::string mark;            // The byte-order mark, if the file has one.
};

struct TextFile {
  std::string text;  // UTF-8 without a byte-order mark, and with the file's own line ends.
  FileEncoding encoding;
};

// The encoding that the first bytes name. UTF-8 where they name none.
FileEncoding marked_encoding(std::string_view bytes);

Result<TextFile> decode_text(std::string bytes);
// Fails where the encoding lacks a character of the text.
Result<std::string> encode_text(std::string_view text, const FileEncoding&);

// Converts a stream piece by piece. A piece may end in the middle of a character.
class Transcoder {
 public:
  Transcoder(const std::string& from, const std::string& to);

  // Appends to `out`. False where the bytes are malformed, or the target lacks a character.
  bool convert(std::string_view bytes, bool last, std::string& out);

 private:
  using Converter = std::unique_ptr<UConverter, void (*)(UConverter*)>;

  Converter from_;
  Converter to_;
};

}  // namespace thence
