#include "markup/docx.h"

#include <fmt/core.h>
#include <zip.h>

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <pugixml.hpp>
#include <vector>

#include "markup/readers.h"
#include "markup/scan.h"

namespace thence {
namespace {

// What is known of a paragraph besides its words follows them on its line, in control characters,
// which XML cannot hold. So columns are those that Word shows.
constexpr char kFirstKindMark = '\x10';  // Plus the BlockKind.
constexpr char kQuotedMark = '\x18';
constexpr char kUnreadMark = '\x19';
constexpr char kDateMark = '\x1A';
constexpr char kCommentMark = '\x1C';  // The comment follows it.

// Each takes some 64 bytes in the tree, however few it took in the archive.
constexpr std::ptrdiff_t kMostTagsAndAttributes = 10'000'000;

using Archive = std::unique_ptr<zip_t, void (*)(zip_t*)>;

Archive open_archive(std::string_view bytes) {
  zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
  zip_t* archive = source != nullptr ? zip_open_from_source(source, ZIP_RDONLY, nullptr) : nullptr;
  if (archive == nullptr) zip_source_free(source);
  return {archive, zip_discard};
}

// A part that is missing leaves `xml` empty.
Result<> load_part(zip_t* archive, const char* name, pugi::xml_document& xml) {
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen(archive, name, 0),
                                                               zip_fclose);
  if (!file) return {};
  // The size that the archive declares may be false, so the bytes are counted as they come.
  std::string bytes;
  std::array<char, 1 << 16> buffer;
  zip_int64_t count = 0;
  while ((count = zip_fread(file.get(), buffer.data(), buffer.size())) > 0) {
    if (bytes.size() + static_cast<std::size_t>(count) > kMaxUnpackedBytes) {
      return Error{fmt::format("{} unpacks to more than the limit of {} MiB", name,
                               kMaxUnpackedBytes >> 20)};
    }
    bytes.append(buffer.data(), static_cast<std::size_t>(count));
  }
  const auto is_tag_or_attribute = [](char c) { return c == '<' || c == '='; };
  if (std::ranges::count_if(bytes, is_tag_or_attribute) > kMostTagsAndAttributes) {
    return Error{fmt::format("{} has more than the limit of {} million tags and attributes", name,
                             kMostTagsAndAttributes / 1'000'000)};
  }
  if (count < 0 || !xml.load_buffer(bytes.data(), bytes.size(),
                                    pugi::parse_default | pugi::parse_ws_pcdata_single)) {
    return Error{fmt::format("{} in it is damaged; open it in Word and save it again", name)};
  }
  return {};
}

// Calls `enter` on each node under `root`, in order, and goes into those for which it is true.
template <typename Enter>
void walk(pugi::xml_node root, const Enter& enter) {
  for (pugi::xml_node node = root.first_child(); node;) {
    if (enter(node) && node.first_child()) {
      node = node.first_child();
      continue;
    }
    while (node != root && !node.next_sibling()) node = node.parent();
    node = node == root ? pugi::xml_node() : node.next_sibling();
  }
}

std::string style_of(pugi::xml_node properties, const char* kind) {
  return lower_case(properties.child(kind).attribute("w:val").value());
}

bool is_code_style(std::string_view style) {
  return std::ranges::any_of(std::array{"code", "verbatim", "preformatted"}, [&](const char* word) {
    return style.find(word) != std::string_view::npos;
  });
}

// The parser lets through what XML forbids: control characters, and bytes that are not UTF-8.
std::string cleaned(std::string_view text) {
  std::string clean;
  for (std::size_t at = 0; at < text.size();) {
    const Character next = character_at(text, at);
    clean += next.code < 0 ? "\uFFFD" : next.code < ' ' ? " " : text.substr(at, next.end - at);
    at = next.end;
  }
  return clean;
}

// With tracked changes accepted. A paragraph within a paragraph is read on its own.
std::string words_of(pugi::xml_node paragraph) {
  std::string words;
  walk(paragraph, [&](pugi::xml_node node) {
    const std::string_view name = node.name();
    if (name == "w:p") return paragraph.name() != name;
    if (name == "m:oMath" ||
        (name == "w:r" && is_code_style(style_of(node.child("w:rPr"), "w:rStyle")))) {
      if (!words.ends_with(kOpaque)) words += kOpaque;
      return false;
    }
    if (name == "w:t") words += node.child_value();
    if (name == "w:noBreakHyphen") words += '-';
    if (is_one_of(name, {"w:tab", "w:br", "w:cr"})) words += ' ';
    return !is_one_of(name, {"w:pPr", "w:del", "w:moveFrom", "w:txbxContent"});
  });
  return cleaned(words);
}

std::string marks_of(pugi::xml_node paragraph) {
  const pugi::xml_node properties = paragraph.child("w:pPr");
  const std::string style = style_of(properties, "w:pStyle");
  const std::string_view parent = paragraph.parent().name();
  if (style == "date") return {kDateMark};
  if (is_code_style(style) || style.starts_with("toc") || style == "bibliography")
    return {kUnreadMark};
  BlockKind kind = BlockKind::kParagraph;
  if (properties.child("w:numPr") || style.starts_with("list")) kind = BlockKind::kListItem;
  if (parent == "w:tc") kind = BlockKind::kTableCell;
  if (parent == "w:footnote" || parent == "w:endnote") kind = BlockKind::kFootnote;
  if (style.starts_with("heading") || style.ends_with("title")) kind = BlockKind::kHeading;
  if (style.ends_with("caption")) kind = BlockKind::kCaption;
  std::string marks;
  if (kind != BlockKind::kParagraph)
    marks += static_cast<char>(kFirstKindMark + static_cast<char>(kind));
  if (style.ends_with("quote") || style == "blocktext") marks += kQuotedMark;
  return marks;
}

using Comments = std::map<std::string, std::string>;

void add_paragraphs(std::string& text, pugi::xml_node root, Comments& comments) {
  walk(root, [&](pugi::xml_node node) {
    const std::string_view name = node.name();
    if (name == "w:p") {
      text += (text.empty() ? "" : "\n") + words_of(node) + marks_of(node);
      if (text.empty()) text = " ";
    } else if (name == "w:commentReference") {
      if (const auto comment = comments.extract(node.attribute("w:id").value()))
        text += kCommentMark + comment.mapped();
    }
    // A fallback repeats its text box, and a note with a type is the rule above the notes.
    return name != "mc:Fallback" && !(name.ends_with("note") && node.attribute("w:type"));
  });
}

}  // namespace

Result<std::string> unpack_docx(std::string_view bytes) {
  const Archive archive = open_archive(bytes);
  if (!archive || zip_name_locate(archive.get(), "word/document.xml", 0) < 0) {
    return Error{"not a Word document, or one with a password; save it as an unprotected .docx"};
  }
  constexpr std::array kParts = {"word/comments.xml", "word/document.xml", "word/footnotes.xml",
                                 "word/endnotes.xml", "docProps/core.xml"};
  Comments comments;
  std::string text;
  for (const char* part : kParts) {
    pugi::xml_document xml;
    if (const Result<> loaded = load_part(archive.get(), part, xml); !loaded) return loaded.error();
    for (const pugi::xml_node comment : xml.child("w:comments").children("w:comment")) {
      std::string words = words_of(comment);
      if (parse_directive(words)) comments[comment.attribute("w:id").value()] = std::move(words);
    }
    if (part != kParts.front()) add_paragraphs(text, xml, comments);
    if (const pugi::xml_node created = xml.first_child().child("dcterms:created")) {
      text += fmt::format("\n{}{}", cleaned(trim(created.child_value())), kDateMark);
    }
    if (text.size() > kMaxSourceBytes) {
      return Error{
          fmt::format("its text is larger than the limit of {} MiB", kMaxSourceBytes >> 20)};
    }
  }
  return text;
}

void read_docx_text(ProseBuilder& prose, std::size_t start) {
  const std::string_view source = prose.source();
  for (const Line& line : split_lines(source, start)) {
    const std::string_view text = source.substr(0, line.range.end);
    const Range words = range_of(line.range.start, skip_while(text, line.range.start, [](char c) {
                                   return static_cast<unsigned char>(c) >= ' ';
                                 }));
    const std::size_t comments = std::min(text.find(kCommentMark, words.end), text.size());
    const std::string_view marks = slice(text, range_of(words.end, comments));
    for (std::size_t at = comments; at < text.size();) {
      const Range comment =
          range_of(at + 1, std::min(text.find(kCommentMark, at + 1), text.size()));
      prose.comment(comment, slice(text, comment));
      at = comment.end;
    }
    if (is_among(kDateMark, marks)) prose.date(words);
    if (is_among(kDateMark, marks) || is_among(kUnreadMark, marks) ||
        prose.comment(words, slice(text, words)))
      continue;
    const int kind = char_at(marks, 0) - kFirstKindMark;
    const bool has_kind = kind > 0 && kind <= static_cast<int>(BlockKind::kFootnote);
    prose.start_block(has_kind ? static_cast<BlockKind>(kind) : BlockKind::kParagraph);
    prose.set_quoted(is_among(kQuotedMark, marks));
    prose.text(words);
  }
}

}  // namespace thence
