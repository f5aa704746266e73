// The part of `date-conflict` that reads a page's first lines, which often give its date: "Minutes
// of the meeting held on 8 September", "Welcome to our March issue". If such a line is about the
// page itself, it is compared with the date in the file's name or the title.
#include <algorithm>
#include <cstdlib>
#include <ranges>

#include "checks/rules/date_conflict.h"
#include "markup/scan.h"
#include "text/token_patterns.h"

namespace thence::checks {
namespace {

constexpr std::uint32_t kOpeningBlocks = 6;
constexpr std::size_t kOpeningStamps = 16;
constexpr std::size_t kLongestTitle = 80;
constexpr std::size_t kLongestSentence = 240;

class OpeningCheck {
 public:
  OpeningCheck(const CheckContext& context, const Records& records, Findings& findings)
      : context_(context), records_(records), findings_(findings), named_(given_by_path(records)) {}

  void run() {
    bool is_first = true;
    for (const Stamp& stamp : records_.stamps | std::views::take(kOpeningStamps)) {
      if (!stamp.block || (!stamp.value.month && !stamp.value.year)) continue;
      if (*stamp.block > records_.first_block + kOpeningBlocks) return;
      const DocumentRow& row = records_.row_of(stamp);
      const std::string words =
          std::string(records_.text_before(stamp)).append(" ").append(records_.text_after(stamp));
      const auto is_dated = [](const Stamp& each) { return each.value.month || each.value.year; };
      if (words.size() <= kLongestSentence && !names_another(words) &&
          std::ranges::count_if(records_.stamps_of(row), is_dated) == 1) {
        if (is_first && named_) check_title_line(stamp, words);
        if (is_first && named_ && !records_.is_in_title(stamp)) check_meeting(stamp, words);
        check_issue(stamp, words);
      }
      is_first = false;
    }
  }

 private:
  bool is_in_front_matter(const Stamp& stamp) const {
    return !records_.fields.empty() && stamp.range.start < records_.fields.back().value.end;
  }

  // Checks a first line that repeats the file's name, and so acts as a title: "Member survey 2017"
  // in "member-survey-2018.md".
  void check_title_line(const Stamp& stamp, std::string_view words) {
    const PathDate& path = *records_.path;
    const auto own = given_by(records_, {&stamp, 1}, "", named_->days.first);
    const std::size_t shared = count_shared(stems_of(words), path.topic);
    if ((!is_in_front_matter(stamp) && (!path.in_name || path.precedes_topic)) ||
        records_.is_post || !own || own->date.grain != named_->date.grain ||
        own->after(*named_) == 0 || std::abs(own->after(*named_)) > kDaysInYear + 1 ||
        words.size() > kLongestTitle || shared == 0 || 2 * shared < path.topic.size() ||
        words.ends_with('.') ||
        (!own->date.month && std::ranges::count(path.years, *own->date.year) > 0))
      return;
    report_conflict(context_, *own, *named_, false, findings_);
  }

  // Whether every content word is also in the title or the file's name, or is one such as "meeting"
  // or "agenda".
  bool has_no_topic(std::string_view words) const {
    std::string known = "meeting minutes notes agenda call held";
    for (const std::uint32_t title : records_.titles)
      known.append(" ").append(records_.block(*records_.sections[title].heading).text);
    const Stems stems = stems_of(known);
    return std::ranges::all_of(stems_of(words), [&](const std::string& stem) {
      return std::ranges::binary_search(stems, stem) ||
             std::ranges::binary_search(records_.path->topic, stem);
    });
  }

  // Compares the first date in minutes with the file's name, unless it dates an earlier meeting
  // whose minutes are being approved.
  void check_meeting(const Stamp& stamp, std::string_view words) {
    const DocumentRow& row = records_.row_of(stamp);
    const std::string_view before = records_.text_before(stamp);
    const bool names_meeting = label_has(before, "meeting|minutes|met") &&
                               label_has(before, "held|convened|met|order|date") &&
                               !label_has(words, "accept*|adopt*|agreed|review*|read");
    // A date with no topic of its own also counts, such as the only row under the header "Date".
    const bool is_bare = row.kind == DocumentRow::Kind::kCells
                             ? role_of_label(records_.label(stamp)).kind == FieldRole::Kind::kWhen
                             : has_no_topic(words) && !names_another(records_.heading(row)) &&
                                   (row.kind == DocumentRow::Kind::kHeading ||
                                    row.section <= records_.titles.size());
    const auto is_sibling = [&](const DocumentRow& other) {
      return &other != &row && other.series == row.series && records_.first_day(other);
    };
    if (!named_->date.day || records_.is_post || !stamp.has_day() || (!names_meeting && !is_bare) ||
        (!names_meeting && row.series != 0 && std::ranges::any_of(records_.rows, is_sibling)))
      return;
    const auto own = given_by(records_, {&stamp, 1}, "", named_->days.first);
    const auto gives_named_day = [&](const Stamp& each) {
      return each.block && each.value.month == named_->date.month &&
             each.value.day == named_->date.day && &each != &stamp;
    };
    if (own && std::abs(own->after(*named_)) > 1 &&
        (std::abs(own->after(*named_)) <= kFarthestMove || years_off(*own, *named_, 0) != 0) &&
        std::ranges::none_of(records_.stamps, gives_named_day))
      report_conflict(context_, *own, *named_, false, findings_);
  }

  // Reports an earlier month than the title's, in the front matter or in a phrase such as "Welcome
  // to our March issue".
  void check_issue(const Stamp& stamp, std::string_view words) {
    if (records_.titles.empty() || !stamp.value.month || stamp.value.day ||
        records_.is_in_title(stamp) || records_.tense_of(stamp) == Tense::kPast ||
        looks_back(words))
      return;
    const auto heading = records_.sections[records_.titles.front()].row;
    if (!heading) return;
    const DocumentRow& row = records_.rows[*heading];
    const auto title = given_by(records_, records_.stamps_of(row), "The title",
                                named_ ? named_->days.first : kSomeDay);
    const auto own = title ? given_by(records_, {&stamp, 1}, "", title->days.first) : std::nullopt;
    if (!own || title->date.grain != Grain::kMonth || own->after(*title) >= 0 ||
        (own->after(*title) < -kFarthestMove && years_off(*own, *title, 0) != 1))
      return;
    // Only "this" or "welcome" shows that the page itself is meant, unlike "the February issue had"
    // or "in February".
    const std::vector<std::string> after = words_in_label(records_.text_after(stamp));
    const bool names_page = label_has(records_.text_before(stamp), "welcome|this") &&
                            !after.empty() &&
                            (is_any(after[0], "issue|edition") ||
                             count_shared(stems_of(after[0]), stems_of(records_.subject(row))) > 0);
    if (names_page || (is_in_front_matter(stamp) && records_.word_before(stamp) != "in"))
      report_conflict(context_, *own, *title, false, findings_);
  }

  const CheckContext& context_;
  const Records& records_;
  Findings& findings_;
  std::optional<GivenDate> named_;
};

}  // namespace

void compare_with_opening(const CheckContext& context, const Records& records, Findings& findings) {
  OpeningCheck(context, records, findings).run();
}

}  // namespace thence::checks
