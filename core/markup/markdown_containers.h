// Handles blocks of other Markdown dialects that hold prose where CommonMark sees code: the
// indented bodies of footnotes, definitions and MkDocs's admonitions and tabs, and MyST's fenced
// directives. Their markup is masked in the copy that md4c parses. An indented body is made to look
// like a list item, and a directive loses its fences.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "markup/prose.h"

namespace thence {

// The masked opening of such a block. md4c reports it as text, so the reader must skip it.
struct ContainerOpening {
  std::size_t end = 0;
  bool has_title = false;  // The rest of the line is a block of its own.
  // For an indented body: the kind of the blocks in what md4c takes for a list item.
  std::optional<BlockKind> item_kind;
};

// Keyed by the offset at which md4c's text starts.
using ContainerOpenings = std::unordered_map<std::size_t, ContainerOpening>;

// Masks `copy` from `start` on. Its offsets are the same as the source's.
ContainerOpenings mask_containers(std::string_view source, std::size_t start, std::string& copy);

// The name in what follows the fence of a directive, "{note} A title". Empty for any other fence.
std::string_view directive_in_fence(std::string_view info);

// Whether the text may open a directive whose fences are masked. Then a fence anywhere after it may
// be the one that closes it.
bool has_fenced_directive(std::string_view text);

}  // namespace thence
