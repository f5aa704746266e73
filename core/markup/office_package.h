// The ZIP archive of an Office Open XML file: parts of XML, which name each other in
// relationships. Neither a part's name nor a namespace's prefix is fixed, though Word always writes
// the same ones.
#pragma once

#include <zip.h>

#include <cstddef>
#include <map>
#include <memory>
#include <pugixml.hpp>
#include <string>
#include <string_view>

#include "base/result.h"

namespace thence {

class OfficePackage {
 public:
  // The names of parts, by the last word of the relationship's type: "styles".
  using Relationships = std::multimap<std::string, std::string, std::less<>>;

  // The bytes must outlive it. If they are no archive, it has no parts.
  explicit OfficePackage(std::string_view bytes);

  bool has(std::string_view part) const;
  // Elements and attributes get the prefixes that Word gives their namespaces. A part that is
  // missing leaves `xml` empty.
  Result<> load(std::string_view part, pugi::xml_document& xml);
  // The relationships of a part, or of the package if `part` is "". Returns `usual` if there is no
  // list of them.
  Result<Relationships> relationships(std::string_view part, Relationships usual);

 private:
  std::unique_ptr<zip_t, void (*)(zip_t*)> archive_;
  std::map<std::string, zip_uint64_t> entries_;  // By name in lower case, as case is ignored.
  std::size_t unpacked_bytes_ = 0;
};

}  // namespace thence
