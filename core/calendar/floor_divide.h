// Integer division that rounds down, which calendar arithmetic needs before an epoch.
#pragma once

#include <concepts>
#include <type_traits>

namespace thence {

// The divisor must be positive.
template <std::signed_integral Integer>
constexpr Integer floor_divide(Integer dividend, std::type_identity_t<Integer> divisor) {
  return dividend / divisor - (dividend % divisor < 0);
}

}  // namespace thence
