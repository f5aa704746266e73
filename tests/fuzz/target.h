// What each fuzz target is made of. It defines `fuzz`, and says with REQUIRE what must hold
// whatever the input. A program includes this once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace thence {

void fuzz(std::string_view input);

inline void require(bool holds, const char* condition, const char* file, int line) {
  if (holds) return;
  std::fprintf(stderr, "%s:%d: does not hold: %s\n", file, line, condition);
  std::abort();
}

}  // namespace thence

#define REQUIRE(...) \
  ::thence::require(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)

// NOLINTNEXTLINE(misc-definitions-in-headers,readability-identifier-naming): libFuzzer calls it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  thence::fuzz({reinterpret_cast<const char*>(bytes), size});
  return 0;
}
