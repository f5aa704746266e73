// Embeds a file in the program's read-only data with the assembler's .incbin, which GCC and Clang
// support for every object format. Pass each source that uses it to `thence_embeds` in CMake, so
// that the source is rebuilt when the file changes.
#pragma once

#include <cstddef>
#include <span>

// clang-format off
#if defined(__APPLE__)
#define THENCE_LABEL(name) "_" name
#define THENCE_ENTER_DATA(name) ".pushsection __TEXT,__const\n"
#define THENCE_LEAVE_DATA(start, end) ".popsection\n"
#elif defined(_WIN32)
#define THENCE_LABEL(name) name
#define THENCE_ENTER_DATA(name) ".section .rdata,\"dr\"\n"
#define THENCE_LEAVE_DATA(start, end) ".text\n"
#elif defined(__wasm__)
#define THENCE_LABEL(name) name
#define THENCE_ENTER_DATA(name) ".section .rodata." name ",\"\",@\n"
#define THENCE_LEAVE_DATA(start, end) ".size " start ", " end " - " start "\n.size " end ", 0\n"
#else
#define THENCE_LABEL(name) name
#define THENCE_ENTER_DATA(name) ".pushsection .rodata." name ",\"a\"\n"
#define THENCE_LEAVE_DATA(start, end) ".popsection\n"
#endif

// The labels are global because on Arm the linker loses the offset of a local one in the GOT.
#define THENCE_EMBED_BETWEEN(start, end, path) \
  asm(THENCE_ENTER_DATA(start)                 \
      ".balign 64\n"                           \
      ".globl " start "\n"                     \
      ".globl " end "\n"                       \
      start ":\n"                              \
      ".incbin \"" path "\"\n"                 \
      end ":\n"                                \
      THENCE_LEAVE_DATA(start, end))

#define THENCE_EMBED(name, path)                                    \
  THENCE_EMBED_BETWEEN(THENCE_LABEL("thence_" #name "_start"),      \
                       THENCE_LABEL("thence_" #name "_end"), path); \
  extern "C" const std::byte thence_##name##_start[];               \
  extern "C" const std::byte thence_##name##_end[]
// clang-format on

#define THENCE_EMBEDDED(name) std::span<const std::byte>(thence_##name##_start, thence_##name##_end)
