// Cuts a stream of bytes into LSP's messages, however it was split or merged on the way. After a
// bad header it looks for the next good one, so one fault loses one message.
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
  // Nothing until more is fed.
  std::optional<Frame> next();

 private:
  std::string_view unread() const { return std::string_view(buffer_).substr(read_); }
  bool find_next_header();
  // Returns what is wrong with it, or nothing.
  std::string read_header(std::string_view header);

  std::string buffer_;
  std::size_t read_ = 0;
  std::optional<std::size_t> body_size_;  // Known once the header is read.
  std::size_t to_discard_ = 0;            // Of a body that was refused.
  bool lost_ = false;                     // Where the next message starts is unknown.
};

std::string framed(std::string_view body);

}  // namespace thence::lsp
