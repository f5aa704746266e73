// Lists the files that a work's patterns name, in the order of reading.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "works/file_texts.h"

namespace thence {

// Whether a search of a folder skips this name: hidden files, Word's lock files, node_modules, and
// ".txt" files that are code.
bool is_always_skipped(std::string_view name);

// Natural order: numbers compare by value, so "2.md" comes before "10.md", and case only breaks
// ties.
bool naturally_before(const std::filesystem::path&, const std::filesystem::path&);

// Whether a full path is this folder, or lies in or below it. Links are not followed.
bool lies_in(const std::filesystem::path&, const std::filesystem::path& folder);

// The prose files that match a pattern, buffers too, in natural order. A pattern is a path from
// `folder`, with "*", "?", "[…]" and "**". One that names a folder takes all that is in and below
// it.
std::vector<std::filesystem::path> files_matching(const std::filesystem::path& folder,
                                                  std::string_view pattern, const FileTexts&);

}  // namespace thence
