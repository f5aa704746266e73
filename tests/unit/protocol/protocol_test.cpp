#include <gtest/gtest.h>

#include <array>
#include <random>

#include "protocol/framing.h"
#include "protocol/json_rpc.h"
#include "protocol/text.h"
#include "protocol/uri.h"

namespace thence::lsp {
namespace {

// Each body, or "!" for a fault, when the stream arrives in pieces of this size.
std::string read_in_pieces(std::string_view stream, std::size_t size) {
  FrameReader reader;
  std::string seen;
  for (std::size_t at = 0; at < stream.size(); at += size) {
    reader.feed(stream.substr(at, size));
    while (const auto frame = reader.next()) seen += frame->fault.empty() ? frame->body : "!";
  }
  return seen;
}

void check_frames(const std::string& stream, std::string_view expected) {
  for (const std::size_t size : {1, 2, 7, 100000}) {
    EXPECT_EQ(read_in_pieces(stream, size), expected) << "in pieces of " << size;
  }
}

TEST(Framing, ReadsFramesHoweverTheyAreCut) { check_frames(framed("é") + framed("b"), "éb"); }

TEST(Framing, TakesFieldsInAnyCaseAndOrder) {
  check_frames("Content-Type: a/b; charset=utf8\r\ncontent-length:  1 \r\n\r\na", "a");
  check_frames("Content-Length: 1\n\na\r\n" + framed("b"), "ab");
}

TEST(Framing, PassesOverAFieldWhoseNameEndsLikeOurs) {
  check_frames("X-Content-Length: 9\r\nContent-Length: 1\r\n\r\na", "a");
}

TEST(Framing, FindsTheNextFrameAfterABadHeader) {
  for (const char* header : {"Content-Length: -1", "Content-Length: 1x", "Content-Length:",
                             "Content-Length: 99999999999999999999999", "Colour: blue"}) {
    check_frames(header + ("\r\n\r\n{}" + framed("b")), "!b");
  }
  check_frames(std::string(3 * kMaxHeaderBytes, 'x') + framed("b"), "!b");
}

TEST(Framing, SkipsABodyInAnotherCharset) {
  check_frames("Content-Length: 2\r\nContent-Type: a/b; charset=latin1\r\n\r\n{}" + framed("b"),
               "!b");
}

std::string text_in(const std::string& written) {
  const Message message =
      read_message(R"({"jsonrpc": "2.0", "method": "m", "params": [")" + written + "\"]}");
  return message.content.is_array() ? message.content[0].get<std::string>() : message.fault;
}

TEST(JsonRpc, MendsBrokenCharactersAndKeepsWholeOnes) {
  EXPECT_EQ(text_in(R"(\ud83d\ude00 😀 \\ud83d)"), "😀 😀 \\ud83d");
  EXPECT_EQ(text_in(R"(\ud83d \ude00)"), "\uFFFD \uFFFD");
  EXPECT_EQ(text_in("caf\xE9 \xF0\x9F"), "caf? ??");
}

TEST(JsonRpc, CountsNoBracketsInsideAString) {
  const std::string brackets(std::size_t{2} * kMaxJsonDepth, '[');
  EXPECT_EQ(text_in("\\\"" + brackets), "\"" + brackets);
}

TEST(JsonRpc, TellsTheKindsOfMessageApart) {
  using enum Message::Kind;
  EXPECT_EQ(read_message(R"({"jsonrpc": "2.0", "id": 0, "method": "m"})").kind, kRequest);
  EXPECT_EQ(read_message(R"({"jsonrpc": "2.0", "method": "m"})").kind, kNotification);
  EXPECT_EQ(read_message(R"({"jsonrpc": "2.0", "id": 0, "result": null})").kind, kResponse);
  EXPECT_EQ(read_message(R"({"jsonrpc": "2.0", "id": 0})").kind, kInvalid);
}

std::uint32_t offset(const Text& text, std::uint32_t line, std::uint32_t column) {
  return static_cast<std::uint32_t>(text.offset_of({Line{line}, Column{column}}));
}

TEST(Text, CountsColumnsInTheAgreedUnit) {
  EXPECT_EQ(offset(Text("é😀x", Encoding::kUtf8), 0, 6), 6);
  EXPECT_EQ(offset(Text("é😀x", Encoding::kUtf16), 0, 3), 6);
  EXPECT_EQ(offset(Text("é😀x", Encoding::kUtf32), 0, 2), 6);
}

TEST(Text, MovesAPositionInsideACharacterToItsStart) {
  EXPECT_EQ(offset(Text("é😀x", Encoding::kUtf8), 0, 4), 2);
  EXPECT_EQ(offset(Text("é😀x", Encoding::kUtf16), 0, 2), 2);
}

TEST(Text, StopsAPositionAtTheEndOfItsLineOrOfTheText) {
  const Text text("a\r\nb\rc\n", Encoding::kUtf16);
  EXPECT_EQ(offset(text, 0, 9), 1);
  EXPECT_EQ(offset(text, 1, 9), 4);
  EXPECT_EQ(offset(text, 2, 0), 5);
  EXPECT_EQ(offset(text, 9, 0), 7);
}

TEST(Text, FindsEveryPlaceOnALongLineInAnyOrder) {
  constexpr std::uint32_t kCount = 300;
  std::string line;
  for (std::uint32_t i = 0; i < kCount; ++i) line += "aé😀";
  const std::string lines = line + "\r\n" + line;
  for (const auto& [encoding, units] :
       {std::pair(Encoding::kUtf8, 7U), {Encoding::kUtf16, 4U}, {Encoding::kUtf32, 3U}}) {
    const Text text(lines, encoding);
    Locator locator(text);
    for (std::uint32_t step = 0; step < 2 * kCount; ++step) {
      const std::uint32_t row = step % 2;
      const std::uint32_t index = step * 77 % kCount;
      const ByteOffset at{row * (7 * kCount + 2) + 7 * index};
      const Position position{Line{row}, Column{units * index}};
      ASSERT_EQ(locator.position_of(at), position);
      ASSERT_EQ(text.offset_of(position), at);
    }
    EXPECT_EQ(offset(text, 0, 9999), line.size());
  }
}

TEST(Text, AfterRandomEditsHasThePositionsOfAFreshText) {
  constexpr std::array kPieces{"", "a", "\r", "\n", "\r\n", "😀", "é\nb"};
  std::mt19937 chance(1);  // NOLINT(bugprone-random-generator-seed): the same edits every time.
  const auto below = [&](std::size_t limit) {
    return static_cast<std::uint32_t>(chance() % limit);
  };
  for (const Encoding encoding : {Encoding::kUtf8, Encoding::kUtf16, Encoding::kUtf32}) {
    Text text("", encoding);
    for (int edit = 0; edit < 2000; ++edit) {
      const std::uint32_t line = below(6);
      text.replace({{Line{line}, Column{below(6)}}, {Line{line + below(2)}, Column{below(6)}}},
                   kPieces[below(kPieces.size())]);
      const Text fresh(text.bytes(), encoding);
      Locator locator(text);
      for (int look = 0; look < 8; ++look) {
        const Position asked{Line{below(8)}, Column{below(6)}};
        const ByteOffset at = text.offset_of(asked);
        ASSERT_EQ(at, fresh.offset_of(asked));
        ASSERT_EQ(locator.position_of(at), Locator(fresh).position_of(at));
        ASSERT_EQ(text.offset_of(locator.position_of(at)), at);
      }
    }
  }
}

TEST(Uri, GivesTheDecodedPath) {
  EXPECT_EQ(path_of("file:///a%20b/caf%C3%A9"), "/a b/café");
  EXPECT_EQ(path_of("git://host/a.md?ref=1#top"), "/a.md");
  EXPECT_EQ(path_of("untitled:Untitled-1"), "Untitled-1");
  EXPECT_EQ(path_of("file:///100%/%zz%00%2"), "/100%/%zz%00%2");
}

TEST(Uri, HasOneSpellingOfAWindowsPath) {
  for (const char* uri :
       {"file:///c%3A/a%20b/x.md", "file:///C:/a b/x.md", "file:/c:/a b/x.md", "file://c:/a b/x.md",
        "file://localhost/C:/a b/x.md", "file:///C:%5Ca b\\x.md"})
    EXPECT_EQ(path_of(uri, Paths::kWindows), "C:/a b/x.md") << uri;
  for (const char* uri : {"file://host/share/x.md", "file:////host/share/x.md"})
    EXPECT_EQ(path_of(uri, Paths::kWindows), "//host/share/x.md") << uri;
  EXPECT_EQ(path_of("file:///x.md", Paths::kWindows), "/x.md");
  EXPECT_EQ(path_of("file:///c%3A/x%5C.md", Paths::kPosix), "/c:/x\\.md");
}

TEST(Uri, IsMadeFromAPath) {
  EXPECT_EQ(uri_of("/a b/café"), "file:///a%20b/caf%C3%A9");
  EXPECT_EQ(uri_of("c:/x.md", Paths::kPosix), "c%3A/x.md");
  EXPECT_EQ(uri_of("C:/a b/x.md", Paths::kWindows), "file:///C:/a%20b/x.md");
  EXPECT_EQ(uri_of("//host/share/x.md", Paths::kWindows), "file://host/share/x.md");
}

TEST(Uri, KnowsWhichFilesAreLocal) {
  EXPECT_TRUE(is_local_file("file:///a.md"));
  EXPECT_FALSE(is_local_file("file://elsewhere/a.md"));
  EXPECT_FALSE(is_local_file("untitled:/a.md"));
}

}  // namespace
}  // namespace thence::lsp
