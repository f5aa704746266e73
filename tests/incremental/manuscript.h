// Makes up a document in any format, and a writer who will not leave it alone. The text is full of
// what ties one sentence to another: counted times, "then"s, lives, events and records.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "markup/prose.h"

namespace thence {

// The formats that an editor can hold.
std::vector<Format> editable_formats();

// How many edits a property test makes: `quick`, times THENCE_EDITS_FACTOR if that is set.
int edits_to_make(int quick);

class Manuscript {
 public:
  struct Change {
    Range range;  // It may start or end inside a character or a CR LF.
    std::string text;
  };

  Manuscript(Format format, std::uint32_t seed) : format_(format), random_(seed) {}

  std::string document(int paragraphs);
  // One that keeps the text near to `size` bytes in the long run.
  Change change(std::string_view text, std::size_t size);

  std::uint32_t below(std::size_t limit) { return static_cast<std::uint32_t>(random_() % limit); }

 private:
  std::string pick(std::initializer_list<std::string_view>);
  std::string fill(std::string_view pattern);
  std::string sentence();
  std::string linked_sentence();
  std::string record();
  std::string paragraph();
  std::string markup();
  std::string chapter(int paragraphs);

  Format format_;
  std::mt19937 random_;
  std::string line_break_ = "\n";
  std::uint32_t dated_share_ = 50;  // Of sentences, in a hundred.
  bool line_a_paragraph_ = false;
  std::uint32_t cursor_ = 0;
};

}  // namespace thence
