// Some programs put this at the start of UTF-8 text. It is removed before the text is analysed.
#pragma once

#include <string_view>

namespace thence {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

}  // namespace thence
