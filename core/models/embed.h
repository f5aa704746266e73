// Puts a file into the program's read-only data, with the GNU assembler's .incbin.
#pragma once

#include <cstddef>
#include <span>

// The labels are global because on Arm the linker loses the offset of a local one in the GOT.
// clang-format off
#define THENCE_EMBED(name, path)                              \
  asm(".pushsection .rodata\n"                                \
      ".balign 64\n"                                          \
      ".globl thence_" #name "_start, thence_" #name "_end\n" \
      "thence_" #name "_start:\n"                             \
      ".incbin \"" path "\"\n"                                \
      "thence_" #name "_end:\n"                               \
      ".popsection\n");                                       \
  extern "C" const std::byte thence_##name##_start[];         \
  extern "C" const std::byte thence_##name##_end[]
// clang-format on

#define THENCE_EMBEDDED(name) std::span<const std::byte>(thence_##name##_start, thence_##name##_end)
