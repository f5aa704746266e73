// Limits that keep md4c from taking quadratic time. Each bracket costs it time proportional to the
// paragraph, and it pads each row of a table to the header's width.
#pragma once

namespace thence {

inline constexpr int kMostBrackets = 4096;
inline constexpr int kMostColumns = 128;

}  // namespace thence
