// Gives a message or a label its opening capital.
#pragma once

#include <string>

#include "base/words.h"

namespace thence {

inline std::string capitalized(std::string text) {
  if (!text.empty()) text[0] = ascii_upper(text[0]);
  return text;
}

}  // namespace thence
