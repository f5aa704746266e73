// The part of `date-conflict` that finds an occasion which the prose dates twice, or dates
// differently from a schedule. The words that lead up to a date name its occasion. Only a date that
// occurs nowhere else on the page is reported.
#include <algorithm>
#include <cstdlib>

#include "checks/rules/date_conflict.h"
#include "markup/scan.h"
#include "text/token_patterns.h"

namespace thence::checks {
namespace {

// A page with more days is skipped: it is probably a log, and every pair of days is compared.
constexpr std::size_t kMostDays = 150;
constexpr std::size_t kLongestName = 240;
constexpr std::size_t kWordsInTail = 3;
constexpr int kLongestOccasion = 14;

struct Mention {
  const Stamp* stamp = nullptr;
  const DocumentRow* row = nullptr;
  Days days;
  Stems stems;
  Stems heading;                  // Its heading's words, if it is the only date under that heading.
  Stems opening;                  // Its first content word, if any.
  std::vector<std::string> tail;  // The last words before the date.
  bool is_start = false;
  bool is_lone = false;  // No other date of the page is the same.

  bool is_prose() const { return row->kind == DocumentRow::Kind::kSentence; }
  bool is_range() const { return days.first < days.last; }
};

std::string without_brackets(std::string_view text) {
  std::string rest;
  int depth = 0;
  for (const char c : text) {
    depth += c == '(' ? 1 : 0;
    if (depth == 0) rest += c;
    depth -= c == ')' && depth > 0 ? 1 : 0;
  }
  return rest;
}

// The stems that name an occasion, without years or verbs such as "takes place" and "is held".
Stems name_in(std::string_view text) {
  Stems stems = stems_of(text);
  std::erase_if(stems, [](const std::string& stem) {
    return (stem.size() == 4 && std::ranges::all_of(stem, is_ascii_digit)) ||
           is_any(stem, "tak|plac|held|happe|occur|sched|set|run|fall");
  });
  return stems;
}

// Whether two mentions have compatible days. A single day agrees with a range that contains it, but
// a start must equal the range's start.
bool agree(const Mention& a, const Mention& b) {
  if (a.is_range() ? b.is_start : b.is_range() && a.is_start) return a.days.first == b.days.first;
  if (!a.is_range() || !b.is_range()) return a.days.after(b.days) == 0;
  return a.days.first == b.days.first && a.days.last == b.days.last;
}

class MentionCheck {
 public:
  MentionCheck(const CheckContext& context, const Records& records, Findings& findings)
      : context_(context), records_(records), findings_(findings) {}

  void run() {
    for (const Stamp& stamp : records_.stamps) {
      if (stamp.has_day() && !stamp.ends_range) days_.push_back(&stamp);
      if (days_.size() > kMostDays) return;
    }
    if (days_.size() < 2) return;
    const auto dated = std::ranges::find_if(
        days_, [](const Stamp* stamp) { return stamp->day_number.has_value(); });
    if (dated != days_.end()) near_ = *(*dated)->day_number;
    std::string titles;
    for (const std::uint32_t title : records_.titles)
      titles.append(records_.block(*records_.sections[title].heading).text).append(" ");
    title_ = stems_of(titles);
    for (std::size_t at = 0; at < days_.size(); ++at) add(at);
    for (const Mention& own : mentions_) {
      if (own.is_lone && own.is_prose()) check(own);
    }
  }

 private:
  // The words that lead up to a day, back to the previous day or the start of the clause.
  std::string_view words_of(std::size_t at) const {
    const Stamp& stamp = *days_[at];
    std::string_view words = records_.text_before(stamp);
    if (at > 0 && days_[at - 1]->row == stamp.row) {
      const Stamp* end = records_.range_end(*days_[at - 1]);
      const std::size_t since = stamp.span.start - (end ? end : days_[at - 1])->span.end;
      words.remove_prefix(words.size() - std::min(words.size(), since));
    }
    for (const std::string_view stop : {". ", "; "}) {
      if (const std::size_t found = words.rfind(stop); found != std::string_view::npos)
        words.remove_prefix(found + stop.size());
    }
    return words;
  }

  std::size_t count_of(const Stamp& own) const {
    return static_cast<std::size_t>(std::ranges::count_if(days_, [&](const Stamp* other) {
      return other->value.month == own.value.month && other->value.day == own.value.day;
    }));
  }

  void add(std::size_t at) {
    const Stamp& stamp = *days_[at];
    const DocumentRow& row = records_.row_of(stamp);
    if (!stamp.block || row.kind == DocumentRow::Kind::kHeading) return;
    const bool is_only = std::ranges::count(days_, stamp.row, &Stamp::row) == 1;
    if (row.kind == DocumentRow::Kind::kCells && !is_only) return;
    const bool is_entry =
        row.kind == DocumentRow::Kind::kCells ||
        (row.kind != DocumentRow::Kind::kSentence && is_only && records_.leads(stamp));
    const std::string words =
        without_brackets(is_entry ? records_.subject(row) : std::string(words_of(at)));
    const auto first = given_day(stamp, "", near_);
    if (!first || words.size() > kLongestName || mentions_change(words) ||
        label_has(words, "example|if|unless|since|not|next"))
      return;
    Mention mention{.stamp = &stamp, .row = &row, .days = first->days, .stems = name_in(words)};
    if (const Stamp* end = records_.range_end(stamp); end && end->has_day()) {
      if (const auto last = given_day(*end, "", first->days.first))
        mention.days.last = std::max(mention.days.last, last->days.last);
    }
    mention.is_start = label_has(words, "start*|begin*");
    mention.is_lone = count_of(stamp) == 1;
    const std::vector<std::string> all = words_in_label(words);
    for (std::size_t word = 0; word < all.size() && mention.opening.empty(); ++word)
      mention.opening = name_in(all[word]);
    if (all.size() > kWordsInTail) mention.tail.assign(all.end() - kWordsInTail, all.end());
    const auto section_of = [&](const Stamp* each) { return records_.row_of(*each).section; };
    if (!is_in_opening(mention) && std::ranges::count(days_, row.section, section_of) == 1)
      mention.heading = name_in(records_.heading(row));
    mentions_.push_back(std::move(mention));
  }

  // Words that are also in the title are ignored, since they do not distinguish two occasions.
  bool is_same_name(const Stems& a, const Stems& b) const {
    const auto adds_nothing = [&](const Stems& own, const Stems& other) {
      return std::ranges::all_of(own, [&](const std::string& stem) {
        return std::ranges::binary_search(other, stem) || std::ranges::binary_search(title_, stem);
      });
    };
    return count_shared(a, b) >= 2 && adds_nothing(a, b) && adds_nothing(b, a);
  }

  bool is_in_opening(const Mention& mention) const {
    return mention.row->section <= records_.titles.size();
  }

  // Whether `own` is the only date under a heading that names the occasion of `other`.
  bool is_headed_by(const Mention& own, const Mention& other) const {
    return own.row->section != other.row->section && is_same_name(own.heading, other.stems);
  }

  bool is_same_occasion(const Mention& own, const Mention& other) const {
    const std::uint32_t section = own.row->section;
    if (own.stamp->block == other.stamp->block ||
        records_.sections[section].inherited != records_.sections[other.row->section].inherited)
      return false;
    const bool is_repeated = !other.is_lone;
    // Mentions with nearly all their words in common are one template filled in for two occasions,
    // so a rewording must differ by more than that.
    const bool is_reworded =
        !own.tail.empty() && own.tail == other.tail && count_shared(own.stems, other.stems) >= 3 &&
        2 * count_shared(own.stems, other.stems) < std::max(own.stems.size(), other.stems.size()) &&
        4 * count_shared(own.stems, other.stems) >=
            3 * std::min(own.stems.size(), other.stems.size());
    if (is_reworded) return true;
    // Parallel sections use the same words for different occasions.
    if (other.is_prose() && !is_repeated && !is_in_opening(own) && !is_in_opening(other))
      return is_headed_by(own, other);
    if (is_same_name(own.stems, other.stems)) return true;
    if (has_other_number(own.stems, other.stems)) return false;
    const std::size_t shared = count_shared(own.stems, other.stems);
    // Two short ranges of equal length suggest one occasion. Long terms are often equal anyway.
    const int length = own.days.last - own.days.first;
    if (own.is_range() && other.is_range())
      return shared >= 3 && length <= kLongestOccasion &&
             length == other.days.last - other.days.first;
    if (is_repeated && !own.tail.empty() && own.tail == other.tail &&
        count_shared(own.opening, other.stems) > 0)
      return true;
    return is_headed_by(own, other);
  }

  void check(const Mention& own) {
    const Mention* match = nullptr;
    for (const Mention& other : mentions_) {
      if (&other == &own || !is_same_occasion(own, other)) continue;
      // Nothing is reported if another mention agrees, or if the others disagree among themselves,
      // as those of a recurring occasion do. A match on only the end of a range does not count.
      if (agree(own, other) && (!own.is_range() || other.days.first != own.days.last)) return;
      if (agree(own, other)) continue;
      if (match && !agree(*match, other)) return;
      if (!match) match = &other;
    }
    if (!match) return;
    const int apart = std::abs(own.days.first - match->days.first);
    // A difference of one day passes where a time zone may explain it, or where one date is a
    // deadline and the other the start that follows it.
    if (apart == 0 || apart > kFarthestMove ||
        (apart == 1 && (own.stamp->value.hour || match->stamp->value.hour ||
                        records_.is_limit(*own.stamp) || records_.is_limit(*match->stamp))))
      return;
    const auto mine = given_day(*own.stamp, "", near_);
    const auto other = given_day(*match->stamp, place_of(*match->row), near_);
    if (mine && other) report_conflict(context_, *mine, *other, false, findings_);
  }

  const CheckContext& context_;
  const Records& records_;
  Findings& findings_;
  std::vector<const Stamp*> days_;
  std::vector<Mention> mentions_;
  Stems title_;
  int near_ = kSomeDay;
};

}  // namespace

void compare_mentions(const CheckContext& context, const Records& records, Findings& findings) {
  MentionCheck(context, records, findings).run();
}

}  // namespace thence::checks
