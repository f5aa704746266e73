// Damages a reader's file of the real shape, whose weights are all zero, and opens it. Each four
// bytes of the input change one byte of an array's header or start, or cut the file short there.
#include <fmt/core.h>

#include <cstring>
#include <numeric>
#include <string>
#include <vector>

#include "models/models.h"
#include "reader/roberta.h"
#include "reader/roberta_layers.h"
#include "reader/tokenizer.h"
#include "target.h"

namespace thence {
namespace {

constexpr std::size_t kHeaderSize = 48;
constexpr std::size_t kWords = 300;

class BlankReader {
 public:
  BlankReader() {
    writer_.add_text("adapter", adapter_weights().text("id"));
    std::vector<std::uint32_t> bytes(256);
    std::iota(bytes.begin(), bytes.end(), 0);
    writer_.add("bytes", bytes);
    writer_.add("pairs", std::array{packed_pair('a', 'b'), packed_pair('b', 'c')});
    writer_.add("merges", std::array{packed_pair(1, 257), packed_pair(0, 256)});
    writer_.add("words.weight", std::vector<std::int8_t>(kWords * kReaderWidth));
    floats("words.scale", kWords);
    floats("places", kMostPieces * kReaderWidth);
    for (const char* name : {"mean", "spread"}) floats(name, kReaderWidth);
    for (const char* name : {"norm", "swap.norm"}) norm(name);
    dense("swap.hidden", kReaderWidth, kReaderWidth);
    for (const char* part : {"weight", "bias"}) copy(fmt::format("swap.output.{}", part));
    for (std::size_t n = 0; n < kReaderLayers; ++n) add_layer(fmt::format("layers.{}.", n));
    for (const std::string_view head : kPairHeads) {
      const std::string name = fmt::format("heads.{}.", head);
      dense(name + "ends", kReaderWidth, kReaderWidth / 2);
      for (const char* part : {"features", "output.weight", "output.bias"}) copy(name + part);
    }
    writer_.add_text("end", "");
    file = std::move(writer_).take();
    for (std::size_t at = file.find("adapter"); at < file.size();) {
      headers.push_back(at);
      std::uint32_t size = 0;
      std::memcpy(&size, &file[at + kHeaderSize - sizeof size], sizeof size);
      at += kHeaderSize + size + -size % 4;
    }
  }

  std::string file;
  std::vector<std::size_t> headers;

 private:
  void floats(const std::string& name, std::size_t size) {
    writer_.add(name, std::vector<float>(size));
  }
  void copy(const std::string& name) { floats(name, adapter_weights().floats(name).size()); }
  void norm(const std::string& name) {
    for (const char* part : {".weight", ".bias"}) floats(name + part, kReaderWidth);
  }
  void dense(const std::string& name, std::size_t inputs, std::size_t outputs) {
    writer_.add(name + ".quads", std::span(zeros_).first(inputs * outputs));
    floats(name + ".evening", inputs);
    for (const char* part : {".sums", ".scale", ".bias"}) floats(name + part, outputs);
  }
  void add_layer(const std::string& name) {
    dense(name + "attend", kReaderWidth, 3 * kReaderWidth);
    dense(name + "gather", kReaderWidth, kReaderWidth);
    dense(name + "widen", kReaderWidth, 4 * kReaderWidth);
    dense(name + "narrow", 4 * kReaderWidth, kReaderWidth);
    for (const char* part : {"first_norm", "second_norm"}) norm(name + part);
  }

  WeightsWriter writer_;
  std::vector<std::int8_t> zeros_ = std::vector<std::int8_t>(4 * kReaderWidth * kReaderWidth);
};

}  // namespace

void fuzz(std::string_view input) {
  static BlankReader blank;
  std::string& file = blank.file;
  const std::size_t length = input.size();
  std::size_t size = file.size();
  std::vector<std::pair<std::size_t, char>> changed;
  for (; input.size() >= 4; input.remove_prefix(4)) {
    const auto byte = [&](std::size_t n) -> std::size_t {
      return static_cast<std::uint8_t>(input[n]);
    };
    const std::size_t header = blank.headers[(byte(0) + byte(1) % 2 * 256) % blank.headers.size()];
    const std::size_t at = std::min(header + byte(2) % (kHeaderSize + 16), file.size() - 1);
    if (byte(1) >= 240) size = at;
    changed.emplace_back(at, std::exchange(file[at], input[3]));
  }

  const auto bytes = std::as_bytes(std::span(file)).first(size);
  const auto reader = open_reader(bytes);
  REQUIRE(reader ? size == file.size() : !changed.empty() && !reader.error().message.empty());
  if (reader) {
    const Pieces pieces = Tokenizer(Weights(bytes)).cut("abc \x02\x03 cab");
    REQUIRE(pieces.ids.size() == pieces.starts.size() + 1);
    // An answer takes a thousand times as long as the rest.
    if (length == 7) REQUIRE((*reader)->answer({"a", {Query{}}}).size() == scores_of(Head::kClass));
  }
  for (; !changed.empty(); changed.pop_back()) file[changed.back().first] = changed.back().second;
}

}  // namespace thence
