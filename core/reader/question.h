// The reader's input and output, as plain data. A question is a passage, and pairs of its words to
// be scored.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

namespace thence {

// In the order of HEADS in core/train/reader/model.py.
enum class Head : std::uint8_t {
  kClass,       // The class of a "then": a score for each ThenClass.
  kAntecedent,  // How well the second word fits as the antecedent of the first.
  kReference,  // A score for each Anchor of the first word's clause against the second word's time.
  // Whether the first verb starts before, after or with the second, or the order is unknown.
  kOrder,
  kSwap,  // The log odds of "than" against "then" for a masked word, in lower case and capitalised.
};
inline constexpr std::size_t kHeads = 5;

constexpr std::size_t scores_of(Head head) {
  return std::array<std::size_t, kHeads>{7, 1, 4, 4, 2}[static_cast<std::size_t>(head)];
}

// In a question's text, marks words that are masked from the reader.
inline constexpr char kHiddenWords = '\x01';
// Used instead of a word's offset, to refer to the passage as a whole.
inline constexpr std::uint32_t kWholePassage = std::numeric_limits<std::uint32_t>::max();
inline constexpr std::size_t kFeatureValues = 16;

struct Query {
  Head head = Head::kClass;
  // Syntactic features of the pair. Each is below kFeatureValues.
  std::array<std::uint8_t, 3> features{};
  // Where the two words start in the text, in bytes.
  std::uint32_t first = kWholePassage;
  std::uint32_t second = kWholePassage;
};

struct Question {
  std::string text;
  std::vector<Query> queries;
};

// The scores of each query in turn. It is empty for a text that is too long to be read.
using Answer = std::vector<float>;

class Reader {
 public:
  virtual ~Reader() = default;

  // Any thread may call it. It takes a tenth of a second or more.
  virtual Answer answer(const Question&) const = 0;
};

enum class ReaderMode : std::uint8_t {
  kOff,
  kAuto,  // Antecedents, uncertain classes, and verification of findings on "then" and "than".
  kFull,  // Also reference times, anchors and order.
};

inline constexpr std::array<std::string_view, 3> kReaderModes{"off", "auto", "full"};
constexpr std::string_view name(ReaderMode mode) {
  return kReaderModes[static_cast<std::size_t>(mode)];
}

}  // namespace thence
