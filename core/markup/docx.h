// Word documents. One is a ZIP archive of XML, in which no offset means anything to a writer, so
// it is first unpacked to text with a line for each paragraph. That text is the source that
// Format::kDocx reads, and a finding's line is its paragraph's number.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "base/result.h"

namespace thence {

// The size limit for the archive, and for each part that is unpacked from it.
inline constexpr std::size_t kMaxUnpackedBytes = 128 << 20;

Result<std::string> unpack_docx(std::string_view archive);

}  // namespace thence
