// The part of `date-conflict` that compares one occasion in two places of a page: a schedule and
// its summary, a row and a sentence, or a deadline in a heading and in the text. They are matched
// by the words that name them.
#include <algorithm>
#include <cstdlib>
#include <map>

#include "checks/rules/date_conflict.h"
#include "markup/scan.h"
#include "text/token_patterns.h"

namespace thence::checks {
namespace {

// Limits on the page's size. Every pair of rows is compared, and a longer page is probably a log,
// in which the same words recur for other occasions.
constexpr std::size_t kMostRows = 120;
constexpr std::size_t kMostSentences = 60;
constexpr std::size_t kLongestName = 120;

bool is_tentative(std::string_view text) { return label_has(text, "planned|proposed"); }

bool is_superseded(std::string_view text) { return mentions_change(text) || is_tentative(text); }

struct Entry {
  const DocumentRow* row = nullptr;
  Stems stems;
};

// The Jaccard similarity of two sets of stems.
double similarity(const Stems& a, const Stems& b) {
  const auto shared = static_cast<double>(count_shared(a, b));
  return shared == 0 ? 0 : shared / (static_cast<double>(a.size() + b.size()) - shared);
}

class OccasionCheck {
 public:
  OccasionCheck(const CheckContext& context, const Records& records, Findings& findings)
      : context_(context), records_(records), findings_(findings) {}

  void run() {
    std::vector<const DocumentRow*> listed;
    std::vector<const DocumentRow*> unlisted;
    for (const DocumentRow& row : records_.rows) {
      if (row.kind == DocumentRow::Kind::kFields || !records_.first_day(row)) continue;
      const bool is_listed =
          row.kind == DocumentRow::Kind::kCells || row.kind == DocumentRow::Kind::kItem;
      (is_listed ? listed : unlisted).push_back(&row);
    }
    if (unlisted.size() > kMostSentences) unlisted.clear();
    if (listed.size() > kMostRows) return;
    std::map<std::uint32_t, std::vector<Entry>> groups;
    for (const DocumentRow* row : listed) {
      const std::string subject = records_.subject(*row);
      if (subject.size() <= kLongestName) groups[row->group].push_back({row, stems_of(subject)});
    }
    std::erase_if(groups, [](const auto& group) { return group.second.size() < 3; });
    for (auto first = groups.begin(); first != groups.end(); ++first) {
      for (auto second = std::next(first); second != groups.end(); ++second)
        compare_lists(first->second, second->second);
    }
    // A page with several dated headings is a log, where each entry has its own "next release".
    const auto is_heading = [](const DocumentRow* row) {
      return row->kind == DocumentRow::Kind::kHeading;
    };
    if (std::ranges::count_if(unlisted, is_heading) > 2) return;
    for (const DocumentRow* row : unlisted) {
      if (row->kind != DocumentRow::Kind::kHeading && !groups.empty())
        compare_with_rows(*row, groups, listed);
    }
    if (listed.empty()) compare_deadlines(unlisted);
  }

 private:
  bool is_same_day(const Stamp& a, const Stamp& b) const {
    if (!a.has_day() || !b.has_day()) return false;
    if (a.value.year && b.value.year && a.value.year != b.value.year) return false;
    const auto place = [](const Stamp& stamp) {
      return std::pair(stamp.value.month, stamp.value.day);
    };
    const auto holds = [&](const Stamp& start, const Stamp& day) {
      const Stamp* end = records_.range_end(start);
      return end && place(start) <= place(day) && place(day) <= place(*end);
    };
    return place(a) == place(b) || holds(a, b) || holds(b, a);
  }

  bool agree(const DocumentRow& a, const DocumentRow& b) const {
    return std::ranges::any_of(records_.stamps_of(a), [&](const Stamp& own) {
      return std::ranges::any_of(records_.stamps_of(b),
                                 [&](const Stamp& other) { return is_same_day(own, other); });
    });
  }

  // The row's day that is nearest to `to`, since a row may give both a start and an end.
  const Stamp& nearest_day(const DocumentRow& row, const Stamp& to) const {
    return *std::ranges::min_element(records_.stamps_of(row), {}, [&](const Stamp& stamp) {
      if (!stamp.has_day()) return kDaysInYear * 2;
      return std::abs((*stamp.value.month - *to.value.month) * 31 + *stamp.value.day -
                      *to.value.day);
    });
  }

  void report(const DocumentRow& row, const DocumentRow& other, bool is_sure) {
    const Stamp& own_day = *records_.first_day(row);
    const Stamp& other_day = nearest_day(other, own_day);
    const int near = own_day.day_number.value_or(other_day.day_number.value_or(kSomeDay));
    const auto right = given_day(other_day, place_of(other), near);
    const auto own = right ? given_day(own_day, "", right->days.first) : std::nullopt;
    if (!own || (std::abs(own->after(*right)) > kFarthestMove && years_off(*own, *right, 0) == 0))
      return;
    // A time zone may explain a difference of one day.
    if (std::abs(own->after(*right)) == 1 && (own_day.value.hour || other_day.value.hour)) return;
    report_conflict(context_, *own, *right, is_sure, findings_);
  }

  static const Entry* best_match(const Entry& own, std::span<const Entry> others) {
    constexpr double kLeastSimilarity = 0.5;
    const Entry* best = nullptr;
    double most = 0;
    for (const Entry& other : others) {
      const double alike = similarity(own.stems, other.stems);
      if (alike >= most) best = alike > most ? &other : nullptr;
      most = std::max(most, alike);
    }
    return most >= kLeastSimilarity ? best : nullptr;
  }

  // Reports the entries whose dates differ between two lists, if most of the entries that they
  // share agree.
  void compare_lists(std::span<const Entry> first, std::span<const Entry> second) {
    std::vector<std::pair<const Entry*, const Entry*>> differing;
    std::size_t agreeing = 0;
    for (const Entry& own : first) {
      const Entry* other = best_match(own, second);
      if (!other || best_match(*other, first) != &own) continue;
      if (agree(*own.row, *other->row)) {
        ++agreeing;
      } else if (std::ranges::none_of(second, [&](const Entry& rival) {
                   return count_shared(own.stems, rival.stems) == own.stems.size() &&
                          agree(*own.row, *rival.row);
                 })) {
        differing.emplace_back(&own, other);
      }
    }
    if (agreeing < 2 * differing.size()) return;
    for (const auto& [own, other] : differing) {
      std::string above;
      for (const DocumentRow* row : {own->row, other->row})
        above.append(records_.lead_in(*row)).append(" ").append(records_.heading(*row)).append(" ");
      if (mentions_change(above)) continue;
      const bool is_summary = first.size() <= second.size();
      report(*(is_summary ? own : other)->row, *(is_summary ? other : own)->row,
             agreeing > 2 && own->stems == other->stems && !is_tentative(above));
    }
  }

  // Reports a sentence that names a row's occasion but gives a date that no row has.
  void compare_with_rows(const DocumentRow& row,
                         const std::map<std::uint32_t, std::vector<Entry>>& groups,
                         std::span<const DocumentRow* const> listed) {
    const std::string words = records_.subject(row);
    if (std::ranges::count_if(records_.stamps_of(row), &Stamp::has_day) != 1 ||
        is_superseded(words) || label_has(words, "example|if|unless|before|after"))
      return;
    const Stems stems = stems_of(words);
    const Entry* named = nullptr;
    for (const auto& [number, entries] : groups) {
      for (const Entry& entry : entries) {
        if (entry.stems.size() < 2 || count_shared(entry.stems, stems) < entry.stems.size())
          continue;
        if (named && !agree(*named->row, *entry.row)) return;
        named = &entry;
      }
    }
    if (named &&
        std::ranges::none_of(listed, [&](const DocumentRow* other) { return agree(row, *other); }))
      report(row, *named->row, false);
  }

  bool is_deadline(const DocumentRow& row) const {
    const std::string_view before = trim(records_.text_before(*records_.first_day(row)));
    const std::string_view near =
        before.substr(before.size() - std::min<std::size_t>(before.size(), 24));
    const std::vector<std::string> words = words_in_label(near);
    return !words.empty() &&
           (is_any(words.back(), "by|until|till") || label_has(near, "deadline|due|close|closes"));
  }

  // Whether the row adds an adjective to a word of `name`, and so means something narrower: "late
  // entries".
  bool narrows(const DocumentRow& row, const Stems& name) const {
    const Stamp& day = *records_.first_day(row);
    if (!day.time) return false;
    const Parse& parse = context_.parse_of(*day.time);
    const auto is_named = [&](TokenId id) {
      return count_shared(stems_of(parse.folded(id)), name) > 0;
    };
    for (TokenId id = 0; id < parse.size(); ++id) {
      const Word& word = parse.words[id];
      if (word.pos == Pos::kAdj && word.head > id && is_named(word.head) && !is_named(id))
        return true;
    }
    return false;
  }

  // Compares a heading such as "Send your entry by 9 May" with a sentence such as "Entries are
  // taken until 30 May".
  void compare_deadlines(std::vector<const DocumentRow*> rows) {
    std::erase_if(rows, [&](const DocumentRow* row) { return !is_deadline(*row); });
    for (const DocumentRow* heading : rows) {
      if (heading->kind != DocumentRow::Kind::kHeading) continue;
      const auto repeats = [&](const DocumentRow* other) {
        return other != heading && agree(*heading, *other);
      };
      if (std::ranges::any_of(rows, repeats)) continue;
      const Stems stems = stems_of(records_.subject(*heading));
      const auto other = std::ranges::find_if(rows, [&](const DocumentRow* row) {
        const std::string words = records_.subject(*row);
        return row->kind != DocumentRow::Kind::kHeading &&
               count_shared(stems, stems_of(words)) > 0 && !is_superseded(words) &&
               !narrows(*row, stems);
      });
      if (other != rows.end()) report(*heading, **other, false);
    }
  }

  const CheckContext& context_;
  const Records& records_;
  Findings& findings_;
};

}  // namespace

void compare_occasions(const CheckContext& context, const Records& records, Findings& findings) {
  OccasionCheck(context, records, findings).run();
}

}  // namespace thence::checks
