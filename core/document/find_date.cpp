#include "document/find_date.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/words.h"
#include "markup/scan.h"

namespace thence {
namespace {

// A dateline stands in the first few blocks, near the start of its own.
constexpr std::size_t kOpeningBlocks = 6;
constexpr std::size_t kLongestLine = 120;
constexpr std::size_t kMostWordsInDate = 9;
constexpr std::size_t kLongestDate = 40;
constexpr std::size_t kBlocksInEntry = 40;
constexpr std::size_t kFieldsAfterDate = 4;
// The creation time of python-docx's template, which every document that is made with it inherits.
constexpr std::string_view kLibraryStamp = "2013-12-23T23:15:00Z";

struct WrittenDate {
  CalendarTime value;
  Span span;
};

std::vector<Span> words_of(std::string_view text) {
  std::vector<Span> words;
  for (std::size_t start = 0; start < std::min(text.size(), kLongestLine);) {
    const std::size_t end = std::min(text.find(' ', start), text.size());
    if (end > start)
      words.push_back({static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(end)});
    start = end + 1;
  }
  return words;
}

std::string letters_of(std::string_view word) {
  std::string result;
  for (const char c : word) {
    if (is_ascii_letter(c)) result += ascii_lower(c);
  }
  return result;
}

// The first date in the text that has a day, with the longest span that parses.
std::optional<WrittenDate> first_date_in(std::string_view text) {
  const std::vector<Span> words = words_of(text);
  const auto is_edge = [&](Span word) {
    const std::string letters = letters_of(slice(text, word));
    return !is_one_of(letters, {"on", "at", "of"}) &&
           (!letters.empty() || std::ranges::any_of(slice(text, word), is_ascii_digit));
  };
  for (std::size_t first = 0; first < words.size(); ++first) {
    for (std::size_t last = std::min(first + kMostWordsInDate, words.size()); last-- > first;) {
      Span span = words[first].joined(words[last]);
      while (!span.empty() && is_among(text[span.end - 1], ".,:;)")) --span.end;
      if (std::ranges::count_if(slice(text, span), is_ascii_digit) < 5 || !is_edge(words[first]) ||
          !is_edge(words[last]))
        continue;
      const auto date = parse_date(slice(text, span));
      if (date && date->day) return WrittenDate{*date, span};
    }
  }
  return std::nullopt;
}

bool is_only_marks(std::string_view text) { return std::ranges::none_of(text, is_alphanumeric); }

// "Published", "Last updated on", "By Ann Lee |".
bool labels_date(std::string_view lead) {
  const std::vector<Span> words = words_of(lead);
  if (words.empty() || words.size() > 8) return false;
  const std::string first = letters_of(slice(lead, words[0]));
  std::size_t last = words.size() - 1;
  while (last > 0 && is_one_of(letters_of(slice(lead, words[last])), {"on", ""})) --last;
  const std::string label = letters_of(slice(lead, words[last]));
  const auto is_label = [](std::string_view word) {
    return is_one_of(word, {"published", "posted", "updated", "date", "dated", "written", "revised",
                            "modified", "filed", "decided", "sent"});
  };
  if (is_label(label))
    return last == 0 ||
           (last == 1 && is_one_of(first, {"last", "first", "originally", "date", "publication"}));
  const bool byline = first == "by" ? words.size() > 1
                                    : is_label(first) && words.size() > 2 &&
                                          letters_of(slice(lead, words[1])) == "by";
  return byline && is_ascii_upper(lead[words[last].start]);
}

// "LONDON," or "San Jose, Calif.,".
bool names_place(std::string_view lead) {
  const std::vector<Span> words = words_of(lead);
  return !words.empty() && words.size() <= 5 && lead.ends_with(", ") &&
         !is_one_of(letters_of(slice(lead, words[0])), {"on", "in", "at", "born", "died"}) &&
         std::ranges::all_of(words, [&](Span word) { return is_ascii_upper(lead[word.start]); });
}

// " (AP) -", " /PRNewswire/ --", " —".
bool ends_dateline(std::string_view rest) {
  if (rest.starts_with(" (") || rest.starts_with(" /")) {
    const std::size_t close = rest.find_first_of(")/", 2);
    if (close > 30) return false;
    rest.remove_prefix(close + 1);
  }
  if (rest.starts_with(' ')) rest.remove_prefix(1);
  const std::size_t next = rest.find_first_of("0123456789");
  // "5 May 1921 – 3 August 1990" is a span of time.
  return (rest.starts_with('-') || rest.starts_with("–") || rest.starts_with("—")) && next > 5;
}

std::optional<WrittenDate> dateline_of(const Block& block) {
  const std::string_view text = block.text;
  const auto date = first_date_in(text);
  if (!date) return std::nullopt;
  const std::string_view lead = text.substr(0, date->span.start);
  const std::string_view rest = text.substr(date->span.end);
  const bool ends_line = is_only_marks(rest.substr(0, kLongestLine));
  // "Published 5 March 1851, the novel sold badly" tells a story.
  const bool ends_label = ends_line || rest.starts_with(" |") || rest.starts_with(" by ") ||
                          rest.starts_with(" ·") ||
                          (rest.size() > 1 && rest[0] == ' ' && is_ascii_upper(rest[1]));
  if (labels_date(lead)) return ends_label ? date : std::nullopt;
  if (names_place(lead)) return ends_line || ends_dateline(rest) ? date : std::nullopt;
  // A date as a heading opens one entry of a diary or changelog.
  return is_only_marks(lead) && ends_line && block.kind == BlockKind::kParagraph ? date
                                                                                 : std::nullopt;
}

// In a diary or a log, the first date alone on a line is only the first of many.
bool opens_more_entries(const Prose& prose, std::size_t first) {
  for (std::size_t i = first + 1; i < std::min(prose.blocks.size(), first + kBlocksInEntry); ++i) {
    const auto date =
        prose.blocks[i].text.size() < kLongestDate ? dateline_of(prose.blocks[i]) : std::nullopt;
    if (date && date->span.start == 0) return true;
  }
  return false;
}

enum class Paper : std::uint8_t { kOther, kNotice, kRecord };

// Tells a meeting's notice from its record by the title, since the two look alike otherwise. The
// first such noun decides: "Agenda, with minutes", "Notes on the agenda".
Paper paper_named(std::string_view title) {
  bool follows_number = false;
  for (const Span span : words_of(title)) {
    const std::string word = letters_of(slice(title, span));
    if (is_one_of(word, {"agenda", "invitation", "notice"})) return Paper::kNotice;
    // "Budget review (30 minutes)" gives a length, where "2024 minutes" gives a year.
    if (is_one_of(word, {"minutes", "notes"}) && !follows_number) return Paper::kRecord;
    const auto digits = std::ranges::count_if(slice(title, span), is_ascii_digit);
    follows_number = word.empty() && digits > 0 && digits < 4;
  }
  return Paper::kOther;
}

bool gives_hour_or_place(std::string_view fields) {
  return std::ranges::any_of(words_of(fields), [&](Span span) {
    return fields[span.end - 1] == ':' && is_ascii_upper(fields[span.start]) &&
           is_one_of(letters_of(slice(fields, span)),
                     {"time", "place", "location", "venue", "where"});
  });
}

// Whether a `Date:` field gives the day of a coming meeting, and not of the document. That is so in
// a notice, but not in a record. If no title says which it is, a field for the time or place marks
// a notice.
bool dates_a_meeting(const Prose& prose, std::size_t at, std::string_view lead) {
  const std::vector<Span> label = words_of(lead);
  if (label.size() != 1 || letters_of(slice(lead, label[0])) != "date") return false;
  bool announces = false;
  for (std::size_t i = 0; i < std::min(prose.blocks.size(), at + kFieldsAfterDate); ++i) {
    const std::string_view text = prose.blocks[i].text;
    const bool is_title = i < at && (prose.blocks[i].kind == BlockKind::kHeading ||
                                     (text.size() < kLongestLine && !is_among(':', text)));
    const Paper paper = is_title ? paper_named(text) : Paper::kOther;
    if (paper != Paper::kOther) return paper == Paper::kNotice;
    announces = announces || gives_hour_or_place(text);
  }
  return announces;
}

std::optional<DocumentDate> from_dateline(const Prose& prose) {
  std::size_t prose_before = 0;
  for (std::size_t i = 0;
       i < std::min(prose.blocks.size(), kOpeningBlocks) && prose_before < 3 * kLongestLine; ++i) {
    const Block& block = prose.blocks[i];
    prose_before += block.text.size();
    if (block.quoted || block.kind > BlockKind::kHeading) continue;
    if (const auto date = dateline_of(block)) {
      if (date->span.start == 0 && opens_more_entries(prose, i)) return std::nullopt;
      if (dates_a_meeting(prose, i, std::string_view(block.text).substr(0, date->span.start)))
        continue;
      return DocumentDate{date->value, DateSource::kDateline, block.source_range(date->span)};
    }
  }
  return std::nullopt;
}

// "2024-03-05-launch.md", "notes_20240305.txt", "2024/03/05/launch.md".
std::optional<CalendarTime> from_file_name(std::string_view path) {
  const std::size_t name = path.find_last_of("/\\") + 1;
  const auto digit_at = [&](std::size_t at) {
    return at < path.size() && is_ascii_digit(path[at]);
  };
  // From the end, since the file's own name outranks its folders'.
  for (std::size_t start = path.size(); start-- > 0;) {
    if (!digit_at(start) || digit_at(start - 1)) continue;
    for (const std::size_t length : {10, 8}) {
      std::string text(path.substr(start, length));
      // Only a blog's year, month and day folders say when a file was written.
      const bool folders = std::ranges::count(text, '/') == 2 && start + length + 1 >= name;
      if (text.size() != length || digit_at(start + length) || !digit_at(start + 3) ||
          (start < name && !folders) || std::ranges::count_if(text, is_ascii_digit) != 8) {
        continue;
      }
      std::ranges::replace(text, '_', '-');
      const auto date = parse_date(text);
      if (date && date->day && date->year >= 1900 && date->year < 2100) return *date;
    }
  }
  return std::nullopt;
}

// Whether the date is the creation time that Word records, and not one that somebody typed in the
// style "Date".
bool is_creation_stamp(const MetadataDate& date, Format format) {
  return format == Format::kDocx && date.text.size() > 10 && date.text[4] == '-' &&
         date.text[10] == 'T';
}

// Whether the creation time was inherited from a template. The sign of that is a text which names
// later years, but not the year of the stamp.
bool is_from_template(const Prose& prose, int stamp_year) {
  if (prose.date->text == kLibraryStamp) return true;
  bool names_later = false;
  for (const Block& block : prose.blocks) {
    const std::string_view text = block.text;
    for (std::size_t at = 0; at < text.size(); ++at) {
      const std::size_t start = std::exchange(at, skip_while(text, at, is_ascii_digit));
      if (at - start != 4 || !has_at(text, start, "20")) continue;
      const int year = 2000 + 10 * (text[start + 2] - '0') + (text[start + 3] - '0');
      if (year == stamp_year) return false;
      names_later = names_later || year > stamp_year;
    }
  }
  return names_later;
}

}  // namespace

DocumentDate find_date(const Prose& prose, const AnalysisOptions& options) {
  if (options.date) return {options.date, DateSource::kOption};
  for (const Directive& directive : prose.directives) {
    if (directive.kind != Directive::Kind::kDate) continue;
    if (const auto date = parse_date(directive.argument))
      return {*date, DateSource::kComment, directive.range};
  }
  std::optional<DocumentDate> metadata;
  if (prose.date) {
    if (const auto date = parse_date(prose.date->text))
      metadata = {*date, DateSource::kMetadata, prose.date->range};
  }
  if (metadata && !is_creation_stamp(*prose.date, options.format)) return *metadata;
  if (const auto dateline = from_dateline(prose)) return *dateline;
  if (const auto date = from_file_name(options.file_name)) return {date, DateSource::kFileName};
  if (metadata && !is_from_template(prose, metadata->value->year.value_or(0))) return *metadata;
  if (options.config_date) return {options.config_date, DateSource::kConfig};
  if (options.assumed_date) return {options.assumed_date, DateSource::kAssumed};
  return {};
}

}  // namespace thence
