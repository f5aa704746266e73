#include "checks/comparison.h"

#include "base/words.h"
#include "text/wording.h"

namespace thence::checks {

std::optional<TokenId> comparative_before(const Parse& parse, TokenId word) {
  for (TokenId id = word; id-- > 0;) {
    const std::string_view text = parse.folded(id);
    const bool graded =
        is_one_of(parse.words[id].penn, {Penn::kJjr, Penn::kRbr}) ||
        (text.ends_with("er") && is_one_of(parse.words[id].pos, {Pos::kAdj, Pos::kAdv}) &&
         !is_any(text, "ever|never|however|together|former|latter|proper"));
    if (graded || is_any(text,
                         "more|less|fewer|worse|better|rather|other|others|otherwise|else*|"
                         "differen*|hardly|scarcely|barely|alternative|choice|prefer*|twice")) {
      return id;
    }
  }
  return std::nullopt;
}

}  // namespace thence::checks
