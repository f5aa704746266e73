// Unpacks and reads a Word document. Few changes to an archive survive its checksums, so an input
// that is no archive is taken for the XML of the parts, between form feeds, and packed first.
#include "markup/docx.h"

#include <zip.h>

#include <string>

#include "sound_prose.h"

namespace thence {
namespace {

std::string packed(std::string_view parts) {
  zip_source_t* buffer = zip_source_buffer_create(nullptr, 0, 0, nullptr);
  zip_source_keep(buffer);
  zip_t* archive = zip_open_from_source(buffer, ZIP_TRUNCATE, nullptr);
  for (const char* name :
       {"word/document.xml", "word/comments.xml", "word/footnotes.xml", "docProps/core.xml",
        "word/styles.xml", "_rels/.rels", "word/_rels/document.xml.rels"}) {
    const std::string_view xml = parts.substr(0, parts.find('\f'));
    const zip_int64_t index =
        zip_file_add(archive, name, zip_source_buffer(archive, xml.data(), xml.size(), 0), 0);
    zip_set_file_compression(archive, index, ZIP_CM_STORE, 0);
    if (xml.size() == parts.size()) break;
    parts.remove_prefix(xml.size() + 1);
  }
  REQUIRE(zip_close(archive) == 0);

  zip_stat_t stat;
  zip_source_stat(buffer, &stat);
  std::string bytes(stat.size, '\0');
  zip_source_open(buffer);
  zip_source_read(buffer, bytes.data(), bytes.size());
  zip_source_free(buffer);
  return bytes;
}

}  // namespace

void fuzz(std::string_view input) {
  const Result<std::string> text =
      input.starts_with("PK") ? unpack_docx(input) : unpack_docx(packed(input));
  if (text) {
    REQUIRE(is_utf8(*text));
    require_sound(read_prose(*text, Format::kDocx), *text);
  } else {
    REQUIRE(!text.error().message.empty());
  }
}

}  // namespace thence
