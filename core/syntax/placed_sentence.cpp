#include "syntax/placed_sentence.h"

namespace thence {

bool in_quotation(const Sentence& sentence, TokenId token, bool open) {
  // Most sentences have no mark, and a search of the text shows that soonest.
  if (sentence.folded_text.find('"') == std::string::npos) return open;
  for (TokenId id = 0; id < token; ++id) {
    if (sentence.folded(id) != "\"") continue;
    // A straight mark opens a quotation if it has a space before it and none after.
    const Span mark = sentence.tokens[id].span;
    const bool space_before = mark.start == 0 || sentence.text[mark.start - 1] == ' ';
    const bool space_after = mark.end == sentence.text.size() || sentence.text[mark.end] == ' ';
    const std::string_view written = sentence.written(id);
    if (written != "\"") {
      open = written == "“" || written == "``";
    } else {
      open = space_before != space_after ? space_before : !open;
    }
  }
  return open;
}

bool PlacedSentence::is_quoted(TokenId token) const {
  return block->quoted || in_quotation(*parse, token, opens_in_quotation);
}

}  // namespace thence
