// Which methods classify and resolve "then", and anchor and order events.
#pragma once

#include <cstdint>

namespace thence {

enum class Method : std::uint8_t {
  kDefault,
  kPapers,  // Puşcaşu and Mitkov (2006); Mani, Schiffman and Zhang (2003).
};

}  // namespace thence
