// Cuts the input into messages and reads each, as the server reads its standard input.
#include "protocol/framing.h"

#include <string>
#include <vector>

#include "protocol/json_rpc.h"
#include "target.h"

namespace thence {
namespace {

std::vector<std::string> bodies_in(std::string_view stream, std::size_t piece) {
  lsp::FrameReader reader;
  std::vector<std::string> bodies;
  for (std::size_t at = 0; at < stream.size(); at += piece) {
    reader.feed(stream.substr(at, piece));
    while (std::optional<lsp::Frame> frame = reader.next()) {
      if (frame->fault.empty()) bodies.push_back(std::move(frame->body));
    }
  }
  return bodies;
}

// Whatever a message held, its answer can be written, and is one that a client can read.
void answer(const std::string& body) {
  using Kind = lsp::Message::Kind;
  const lsp::Message message = lsp::read_message(body);
  if (message.kind == Kind::kInvalid) {
    REQUIRE(!message.fault.empty());
    const lsp::RpcError error(message.code, message.fault);
    REQUIRE(lsp::Json::accept(lsp::error_message(message.id, error)));
  } else if (message.kind == Kind::kRequest) {
    const lsp::Message echo = lsp::read_message(lsp::result_message(message.id, message.content));
    REQUIRE(echo.kind == Kind::kResponse && echo.id == message.id);
  }
}

}  // namespace

void fuzz(std::string_view stream) {
  const std::vector<std::string> bodies = bodies_in(stream, stream.size());
  REQUIRE(bodies == bodies_in(stream, 1 + stream.size() % 23));
  for (const std::string& body : bodies) answer(body);

  // Few changes to a body leave its length right, so the input serves as a body too.
  if (stream.empty()) return;
  REQUIRE(bodies_in(lsp::framed(stream), 64) == std::vector{std::string(stream)});
  answer(std::string(stream));
}

}  // namespace thence
