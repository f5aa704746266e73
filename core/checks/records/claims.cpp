#include "checks/records/claims.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "markup/scan.h"
#include "text/token_patterns.h"

namespace thence::checks {
namespace {

using Edge = DateClaim::Edge;

constexpr std::size_t kLongestEntry = 100;
// The most bytes that may follow the date at the end of an entry: "(tentative)".
constexpr std::size_t kLongestRemark = 23;
// How many bytes before a date are read for the occasion's name, and how many after it for a word
// such as "postponed".
constexpr std::size_t kBytesBefore = 140;
constexpr std::size_t kBytesAfter = 40;

Edge edge_of_word(const std::string& word) {
  if (is_any(word, "deadline*|due|by|before|through|till")) return Edge::kEnd;
  // These words mark a start or an end only directly before a date, so they are ignored here.
  if (is_any(word, "from|to|release*|latest")) return Edge::kNone;
  const FieldRole::Kind kind = role_of_label(word).kind;
  return kind == FieldRole::Kind::kStart ? Edge::kStart
         : kind == FieldRole::Kind::kEnd ? Edge::kEnd
                                         : Edge::kNone;
}

// Whether the word is a year, a zone, or a loosely written hour such as "6p".
bool is_part_of_time(std::string_view word) {
  const std::size_t digits = skip_while(word, 0, is_ascii_digit);
  return digits == 0             ? zone_named(word) != nullptr
         : word.size() == digits ? digits == 4
                                 : is_any(word.substr(digits), "a|p|am|pm");
}

// What a word of a name says. Cached, because a page's words recur.
class WordKinds {
 public:
  struct Kind {
    Edge edge = Edge::kNone;
    Stems stems;
    bool is_in_name = false;
  };

  const Kind& of(const std::string& word) {
    const auto [entry, is_new] = kinds_.try_emplace(word);
    Kind& kind = entry->second;
    if (!is_new) return kind;
    kind.edge = edge_of_word(word);
    kind.is_in_name = kind.edge == Edge::kNone && !is_part_of_time(word);
    if (kind.is_in_name) kind.stems = stems_of(word);
    return kind;
  }

 private:
  std::unordered_map<std::string, Kind> kinds_;
};

// Adds the words of `text` to the claim's name. A word such as "deadline" or "opens" sets the edge
// instead, and the last such word wins.
void add_words(DateClaim& claim, std::string_view text, WordKinds& kinds) {
  const std::vector<std::string> words = words_in_label(text);
  bool after_week = false;
  for (std::size_t at = 0; at < words.size(); ++at) {
    const std::string& word = words[at];
    const WordKinds::Kind& kind = kinds.of(word);
    // "By" marks a deadline only near the date: not in "Written by Ann on 5 May".
    if (kind.edge != Edge::kNone && (word != "by" || at + 2 >= words.size()))
      claim.edge = kind.edge;
    // As in `stems_of`, the number of a week is no part of a name.
    if (!kind.is_in_name || (std::exchange(after_week, word == "week") && is_ascii_digit(word[0])))
      continue;
    if (claim.opening.empty()) claim.opening = kind.stems;
    claim.name.insert(claim.name.end(), kind.stems.begin(), kind.stems.end());
  }
  std::ranges::sort(claim.name);
  claim.name.erase(std::ranges::unique(claim.name).begin(), claim.name.end());
}

// The words before a stamp, back to the start of its sentence or to `last`, the previous day in its
// row.
std::string_view words_before(const Records& records, const Stamp& stamp, const Stamp* last) {
  std::string_view words = records.text_before(stamp);
  std::size_t size = std::min(words.size(), kBytesBefore);
  if (last && last->block == stamp.block)
    size = std::min<std::size_t>(size, stamp.span.start - last->span.end);
  const bool is_cut = size == kBytesBefore;
  words.remove_prefix(words.size() - size);
  if (is_cut) words.remove_prefix(std::min(words.size(), words.find(' ')));
  for (const std::string_view stop : {". ", "; "}) {
    if (const std::size_t found = words.rfind(stop); found != std::string_view::npos)
      words.remove_prefix(found + stop.size());
  }
  return words;
}

class ClaimFinder {
 public:
  explicit ClaimFinder(const Records& records)
      : records_(records), days_in_section_(records.sections.size()) {
    for (const Stamp& stamp : records.stamps)
      days_in_section_[records.row_of(stamp).section] += opens_claim(stamp) ? 1 : 0;
  }

  std::vector<DateClaim> find() && {
    for (const DocumentRow& row : records_.rows) {
      const auto stamps = records_.stamps_of(row);
      const bool is_only = std::ranges::count_if(stamps, opens_claim) == 1;
      const bool is_named = row.kind == DocumentRow::Kind::kCells ||
                            (is_only && row.kind != DocumentRow::Kind::kSentence &&
                             row.kind != DocumentRow::Kind::kFields);
      std::string subject = is_named ? records_.subject(row) : "";
      if (subject.size() > kLongestEntry) subject.clear();
      const Stamp* last = nullptr;
      for (const Stamp& stamp : stamps) {
        if (opens_claim(stamp)) read(row, stamp, last, subject, is_only);
        if (stamp.has_day()) last = &stamp;
      }
    }
    return std::move(claims_);
  }

 private:
  static bool opens_claim(const Stamp& stamp) {
    return stamp.block && stamp.has_day() && !stamp.ends_range;
  }

  // `subject` is the row's own words. It is empty if the row is too long for them to be a name.
  void read(const DocumentRow& row, const Stamp& stamp, const Stamp* last,
            const std::string& subject, bool is_only) {
    const bool is_cell = row.kind == DocumentRow::Kind::kCells;
    DateClaim claim{.stamp = &stamp};
    claim.is_entry = !subject.empty() && (is_cell || records_.leads(stamp) ||
                                          records_.text_after(stamp).size() <= kLongestRemark);
    std::string words(claim.is_entry ? subject : words_before(records_, stamp, last));
    if (is_cell && !is_only)
      words.append(" ").append(records_.header(row, *stamp.block).substr(0, kLongestEntry));
    if (label_has(words + std::string(records_.text_after(stamp).substr(0, kBytesAfter)),
                  "original*|previous*|former*|old|mov*|exten*|postpon*|resched*|revis*|delay*|"
                  "slip*|instead|last|next|example|if|unless|since|not"))
      return;
    if (!claim.is_entry && days_in_section_[row.section] == 1 &&
        row.kind != DocumentRow::Kind::kHeading && row.section > records_.titles.size() &&
        records_.heading(row).size() <= kLongestEntry)
      add_words(claim, records_.heading(row), kinds_);
    add_words(claim, words, kinds_);
    const Stamp* end = records_.range_end(stamp);
    if (end && end->has_day()) claim.edge = Edge::kStart;
    claims_.push_back(claim);
    if (!end || !end->has_day()) return;
    claim.stamp = end;
    claim.edge = Edge::kEnd;
    claims_.push_back(std::move(claim));
  }

  const Records& records_;
  std::vector<int> days_in_section_;
  std::vector<DateClaim> claims_;
  WordKinds kinds_;
};

}  // namespace

std::vector<DateClaim> find_claims(const Records& records) { return ClaimFinder(records).find(); }

}  // namespace thence::checks
