// Splits a stream of bytes into LSP messages, whatever the size of the chunks in which it arrives.
// After a bad header it searches for the next good one, so one error loses only one message.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace thence::lsp {

inline constexpr std::size_t kMaxHeaderBytes = std::size_t{8} << 10;
inline constexpr std::size_t kMaxMessageBytes = std::size_t{256} << 20;

struct Frame {
  std::string body;
  std::string fault;  // Why there is no body, or empty.
};

class FrameReader {
 public:
  void feed(std::string_view bytes);
  // The next whole message, or nothing if more bytes are needed.
  std::optional<Frame> next();

 private:
  std::string_view unread() const { return std::string_view(buffer_).substr(read_); }
  bool find_next_header();
  // Returns an error message, or an empty string if the header is valid.
  std::string read_header(std::string_view header);

  std::string buffer_;
  std::size_t read_ = 0;
  std::optional<std::size_t> body_size_;  // Known once the header is read.
  std::size_t to_discard_ = 0;            // The bytes left of a rejected body.
  bool needs_resync_ = false;             // The next header must be searched for.
};

std::string framed(std::string_view body);

}  // namespace thence::lsp
