// The part of `date-conflict` that compares the dates in a file's name, front matter, title and
// opening. Each is compared with the one that is least likely to be left over from a copied page,
// which is the name if that has a date.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "base/words.h"
#include "checks/rules/date_conflict.h"
#include "markup/scan.h"
#include "text/token_patterns.h"

namespace thence::checks {
namespace {

constexpr int kPublishedLater = 14;
// A time zone or a weekend may put two dates of one occasion this many days apart.
constexpr int kSameDay = 3;
constexpr int kMonth = 31;
// In days. A title's date that is older than this belongs to its topic, and is not left over from
// the previous post.
constexpr int kLastIssue = 100;
// A year that is off by more than this is a reference to the past, and not a mistake.
constexpr int kMostYearsStale = 2;
// How many dated rows count as the text's opening.
constexpr std::size_t kOpeningRows = 8;

bool is_stale(int years) { return years != 0 && std::abs(years) <= kMostYearsStale; }

class NameCheck {
 public:
  NameCheck(const CheckContext& context, const Records& records, Findings& findings)
      : context_(context), records_(records), findings_(findings), path_(given_by_path(records)) {
    if (records.metadata_date)
      written_ = given(records.stamps[*records.metadata_date], "The document's date");
    if (const DocumentRow* line = dateline()) {
      const auto date =
          given_by(records, records.stamps_of(*line).first(1), "The dateline", std::nullopt);
      (written_ ? dateline_ : written_) = date;
    }
    for (const Stamp& stamp : records.stamps) {
      if (stamp.block || records.row_of(stamp).series != 0) continue;
      const FieldRole role = role_of_label(records.label(stamp));
      if (!is_one_of(role.of, {"", "event "})) continue;
      const bool is_event = role.kind == FieldRole::Kind::kWhen && !role.of.empty();
      if ((role.kind == FieldRole::Kind::kStart || is_event) && !start_)
        start_ = given(stamp, "The front matter");
      if (role.kind == FieldRole::Kind::kEnd && stamp.day_number) last_day_ = stamp.day_number;
    }
    for (const auto* known : {&written_, &path_, &start_}) {
      if (*known) near_ = ((*known)->days.first + (*known)->days.last) / 2;
    }
  }

  void run(DateFields fields) {
    std::vector<GivenDate> topics;
    std::string titles;
    for (const std::uint32_t title : records_.titles) {
      const Section& section = records_.sections[title];
      titles.append(records_.block(*section.heading).text).append(" ");
      const bool is_own = section.row && !names_another(records_.block(*section.heading).text) &&
                          !is_update(records_.rows[*section.row]);
      const auto date = is_own ? given(records_.rows[*section.row], "The title") : std::nullopt;
      if (date) topics.push_back(*date);
    }
    const std::size_t title_count = topics.size();
    const DocumentRow* occasion = fields.size() == 1 ? fields[0] : nullptr;
    if (occasion && occasion->section > records_.titles.size() + kOpeningRows / 2)
      occasion = nullptr;
    const DocumentRow* sentence = occasion ? nullptr : sentence_of_occasion(titles);
    const auto when =
        occasion || sentence ? given(*(occasion ? occasion : sentence), "The text") : std::nullopt;
    if (when) topics.push_back(*when);
    if (start_) topics.push_back(*start_);

    const auto fits_name = [&](const GivenDate& topic) { return topic.after(*path_) == 0; };
    if (path_ && written_)
      check_written(std::ranges::any_of(topics, fits_name) && (start_ || when));
    if (path_ && start_) check_start();
    for (std::size_t at = 0; at < title_count; ++at) check_topic(topics[at], titles, true, true);
    if (when) check_topic(*when, titles, false, occasion != nullptr);
    if (dateline_) check_dateline();
    if (records_.metadata_date && written_) check_revision();
    if (title_count > 0) check_title_by_text(topics[0], titles);
    if (title_count == 1) check_first_heading(topics[0]);
    if (title_count > 0 && !when) check_first_field(topics[0]);
    if (title_count == 2) check_titles(topics[0], topics[1]);
    if (sentence && when && title_count > 0) check_title_by_sentence(topics[0], *when, titles);
  }

 private:
  std::optional<GivenDate> given(const Stamp& stamp, std::string_view place) const {
    return given_by(records_, {&stamp, 1}, place, std::nullopt);
  }
  std::optional<GivenDate> given(const DocumentRow& row, std::string_view place) const {
    return given_by(records_, records_.stamps_of(row), place, near_.value_or(kSomeDay));
  }
  void report(const GivenDate& own, const GivenDate& other, bool is_sure) {
    report_conflict(context_, own, other, is_sure, findings_);
  }

  // Whether the heading dates a later addition, and not the page: "Update, 5 March".
  bool is_update(const DocumentRow& heading) const {
    const auto words = words_in_label(records_.text_before(records_.stamps[heading.stamps.start]));
    return !words.empty() && is_any(words[0], "update|updated|edit|edited|revised|addendum") &&
           records_.first_day(heading);
  }

  // Whether the row starts with a news dateline: "LEEDS, 5 March 2024 — The council said".
  bool opens_report(const DocumentRow& row) const {
    constexpr std::size_t kLongestPlace = 40;
    const Stamp& stamp = records_.stamps[row.stamps.start];
    const std::string_view place = trim(records_.text_before(stamp));
    const std::string_view rest = trim(records_.text_after(stamp));
    const auto is_dash = [](std::string_view text) {
      return text.starts_with("—") || text.starts_with("–") || text.starts_with("-");
    };
    return stamp.day_number && row.span.start == 0 && place.size() > 3 &&
           place.size() <= kLongestPlace && is_ascii_upper(place[0]) && is_ascii_upper(place[1]) &&
           !is_alphanumeric(place.back()) && is_dash(rest) && !records_.range_end(stamp);
  }

  bool is_in_text(const CalendarTime& day) const {
    return std::ranges::any_of(records_.stamps, [&](const Stamp& stamp) {
      return stamp.block && !records_.is_in_title(stamp) && stamp.value.month == day.month &&
             stamp.value.day == day.day;
    });
  }

  bool is_named_day(const GivenDate& date) const {
    return path_ && path_->date.day && date.after(*path_) == 0;
  }

  void check_dateline() {
    check_topic(*dateline_, "", false, true);
    const int apart = dateline_->after(*written_);
    if (std::abs(apart) > kSameDay && std::abs(apart) < kLastIssue && !is_named_day(*dateline_))
      report(*dateline_, *written_, false);
  }

  // Reports a date of revision that is before the document's date. It allows for a page that is
  // dated some days ahead.
  void check_revision() {
    for (const Stamp& stamp : records_.stamps) {
      if (stamp.block || records_.row_of(stamp).series != 0 ||
          !label_has(records_.label(stamp), "updated|modified|lastmod"))
        continue;
      const auto own = given(stamp, "The date of revision");
      if (!own || own->after(*written_) >= -kPublishedLater) continue;
      Diagnostic& found = findings_.add(
          stamp.range, fmt::format("This revision is dated before the document, which is of {}.",
                                   date_in_words(written_->date)));
      found.related.push_back({written_->stamp->range, "The document's date."});
      make_question(found);
    }
  }

  // Reports the title's day if the text mentions the document's day and never the title's.
  void check_title_by_text(const GivenDate& title, std::string_view words) {
    if (!written_ || !written_->date.day || !title.date.day || looks_back(words)) return;
    const int apart = title.after(*written_);
    if (apart < -1 && apart >= -kFarthestMove && !is_in_text(title.date) &&
        is_in_text(written_->date) && !is_named_day(title))
      report(title, *written_, false);
  }

  // Reports a heading directly under the title that has an earlier day, if no later heading has a
  // day.
  void check_first_heading(const GivenDate& title) {
    const std::size_t next = records_.titles.back() + 1;
    if (!title.date.day || next >= records_.sections.size()) return;
    const Section& section = records_.sections[next];
    if (!section.row || *section.heading != *records_.sections[next - 1].heading + 1) return;
    const DocumentRow& heading = records_.rows[*section.row];
    const auto is_rival = [&](const DocumentRow& row) {
      return row.kind == DocumentRow::Kind::kHeading && &row > &heading && records_.first_day(row);
    };
    const std::string_view words = records_.block(*section.heading).text;
    const auto own = given(heading, "The heading");
    // The title's day of the month in another month suggests a copy, even if other dated headings
    // follow.
    const bool has_same_day =
        own && own->date.day == title.date.day && own->date.year == title.date.year;
    // A preposition ties the date to the heading's own topic: "Minutes of 2 May".
    if (own && own->date.day && own->after(title) < -1 && own->after(title) > -kLastIssue &&
        !names_another(words) && !looks_back(words) && !records_.follows_preposition(*own->stamp) &&
        (has_same_day || std::ranges::none_of(records_.rows, is_rival)))
      report(*own, title, false);
  }

  // Reports a field such as "Report time: 3 May" directly under a title that has a later day, if
  // the file's name confirms the title.
  void check_first_field(const GivenDate& title) {
    const Section& section = records_.sections[records_.titles.back()];
    const DocumentRow* row = &records_.row_of(*title.stamp) + 1;
    if (!title.date.day || !is_named_day(title) || row > &records_.rows.back() ||
        row->kind == DocumentRow::Kind::kSentence || row->blocks.start > *section.heading + 2)
      return;
    const Stamp* day = records_.first_day(*row);
    const std::string_view label = day ? trim(records_.label(*day)) : "";
    if (!label.ends_with(':') || !label_has(label, "date|time") || names_another(label) ||
        mentions_change(label) || role_of_label(label).kind != FieldRole::Kind::kNone)
      return;
    const auto own = given(*row, "The text");
    if (own && own->after(title) < 0 && own->after(title) >= -kMonth) report(*own, title, false);
  }

  // Whether the page announces a coming day of the month in the file's name.
  bool announces() const {
    return std::ranges::any_of(records_.stamps, [&](const Stamp& stamp) {
      if (!stamp.block || !stamp.has_day() || stamp.value.month != path_->date.month) return false;
      if (records_.row_of(stamp).kind != DocumentRow::Kind::kSentence) return true;
      // "The storm of 3 May" is in the past, whatever the sentence's tense.
      return !is_past(GivenDate{.stamp = &stamp}) && !records_.text_before(stamp).ends_with(" of ");
    });
  }

  // How many days before the date in its name the page may have been written.
  int days_ahead() const {
    if (path_->date.day) return 1;
    return announces() ? 2 * kMonth : kPublishedLater;
  }

  // The row that dates the page: a date alone at the top, or "Posted on 5 March 2024". Null if
  // there are several, as in a diary.
  const DocumentRow* dateline() const {
    const DocumentRow* found = nullptr;
    for (const DocumentRow& row :
         std::span(records_.rows).first(std::min(records_.rows.size(), kOpeningRows))) {
      if (!found && row.kind != DocumentRow::Kind::kFields &&
          row.kind != DocumentRow::Kind::kHeading && row.kind != DocumentRow::Kind::kCells &&
          !row.stamps.empty() && row.section <= records_.titles.size() && written_ &&
          opens_report(row))
        return &row;
      const bool is_line =
          (row.kind == DocumentRow::Kind::kLine || row.kind == DocumentRow::Kind::kSentence) &&
          row.stamps.size() == 1;
      if (!is_line || !records_.stamps[row.stamps.start].day_number) continue;
      const Stems stems = stems_of(records_.subject(row));
      if (stems.size() > 1 || (stems.size() == 1 && !is_any(stems[0], "post|publi|writt")))
        continue;
      if (found || row.section > records_.titles.size() ||
          row.blocks.start > records_.first_block + kOpeningRows / 2)
        return nullptr;
      found = &row;
    }
    return found;
  }

  // The opening sentence that dates the occasion in the title: "The annual meeting will take place
  // on 8 November", under the title "Annual Meeting".
  const DocumentRow* sentence_of_occasion(std::string_view title) const {
    const Stems stems = stems_of(title);
    const std::size_t end = std::min(records_.rows.size(), kOpeningRows);
    for (const DocumentRow& row : std::span(records_.rows).first(stems.empty() ? 0 : end)) {
      const Stamp* day =
          row.kind == DocumentRow::Kind::kSentence ? records_.first_day(row) : nullptr;
      if (!day || !day->time) continue;
      const Parse& parse = context_.parse_of(*day->time);
      const TokenId start = context_.tokens(*day->time).start;
      if (reads_as(parse, {0, start}, "please? join us on|from?")) return &row;
      const auto verb = find_any(parse, {0, start}, "held|place|happen*|is|be");
      if (!verb || find_any(parse, {0, start}, "last|previous|next|first|following|deadline"))
        continue;
      const bool takes_place = find_any(parse, {*verb, start}, "held|place|happen*") ||
                               reads_as(parse, {*verb, start}, "is|be on");
      const std::string_view subject = slice(parse.text, Span{0, parse.tokens[*verb].span.start});
      if (takes_place && count_shared(stems, stems_of(subject)) > 0) return &row;
    }
    return nullptr;
  }

  // Compares the date of writing with the path's. `is_announced` means that the path dates an
  // occasion which the page announces in advance.
  void check_written(bool is_announced) {
    const int apart = written_->after(*path_);
    const CalendarTime& named = path_->date;
    const CalendarTime& date = written_->date;
    if (apart == 0 || !date.month) return;
    if (!named.month) {
      // A year's report is written in the following year, and its plans in the year before.
      constexpr int kHalfYear = 200;
      if (std::abs(apart) > kHalfYear && (!records_.path->in_name || apart < -kHalfYear * 3 / 2) &&
          !is_announced && std::ranges::count(records_.path->years, *date.year) == 0)
        report(*written_, *path_, false);
      return;
    }
    const bool is_swapped =
        named.day == date.month && named.month == date.day && named.year == date.year;
    if (years_off(*written_, *path_, named.day ? kSameDay : 0) != 0 || is_swapped) {
      report(*written_, *path_, true);
    } else if (apart > (named.day ? kPublishedLater : 2 * kMonth) ||
               (!is_announced && apart < -days_ahead())) {
      report(*written_, *path_, false);
    }
  }

  void check_start() {
    if (!path_->date.month) {
      if (is_stale(years_off(*start_, *path_, 0)) && last_day_.value_or(0) < path_->days.first &&
          std::ranges::count(records_.path->years, *start_->date.year) == 0)
        report(*start_, *path_, false);
      return;
    }
    if (years_off(*start_, *path_, path_->date.day ? kSameDay : 0) != 0)
      return report(*start_, *path_, true);
    const Days whole{start_->days.first, std::max(start_->days.last, last_day_.value_or(0))};
    const bool is_named_for_writing =
        written_ && std::abs(written_->after(*path_)) <= kPublishedLater;
    if (std::abs(whole.after(path_->days)) > 1 && !is_named_for_writing)
      report(*start_, *path_, false);
  }

  void check_topic(const GivenDate& topic, std::string_view title, bool is_title, bool is_firm) {
    for (const auto* known : {&path_, &written_, &start_}) {
      // A path that gives only a year is ignored if the page has a finer date.
      const bool counts = *known && (!start_ || (*known)->stamp != topic.stamp) &&
                          ((*known)->date.month || (!start_ && (!written_ || !topic.date.month)));
      if (counts && topic.after(**known) == 0) return;
    }
    if (!topic.date.month) return check_year(topic, title);
    if (start_) {
      GivenDate whole = *start_;
      if (last_day_ > whole.days.last && *last_day_ - whole.days.last < kMonth)
        whole.days.last = *last_day_;
      if (std::abs(topic.after(whole)) > 1)
        report(topic, whole, is_firm && years_off(topic, whole, kSameDay) != 0);
    } else if (path_ && path_->date.month && !records_.is_post) {
      check_against_name(topic, title, is_firm);
    } else if (written_ || (path_ && path_->date.month)) {
      check_against_writing(topic,
                            path_ && path_->date.day ? *path_
                            : written_               ? *written_
                                                     : *path_,
                            is_title ? ends_title(topic) && !looks_back(title) : !is_past(topic),
                            is_firm);
    } else if (path_ && topic.has_year()) {
      check_year(topic, title);
    }
  }

  // For a file that is named for the day of the occasion itself, as minutes are.
  void check_against_name(const GivenDate& topic, std::string_view title, bool is_firm) {
    const int apart = topic.after(*path_);
    const int years = years_off(topic, *path_, topic.date.day ? kMonth : 0);
    const bool is_alike = topic.date.grain == path_->date.grain;
    if (years != 0) {
      if (is_stale(years) || std::abs(years) > 100)
        report(topic, *path_, is_firm && is_stale(years));
    } else if (is_alike && records_.path->in_name) {
      // A date that is left over from a copy is the older one, so only that can be a warning.
      if (std::abs(apart) < 2 * kDaysInYear && (apart > 0 || !looks_back(title) || topic.date.day))
        report(topic, *path_, is_firm && apart < (topic.date.day ? -1 : 0) && !looks_back(title));
    } else if (std::abs(apart) > (records_.path->in_name ? 7 : kMonth) &&
               std::abs(apart) < kDaysInYear && (apart > 0 || !looks_back(title))) {
      report(topic, *path_, false);
    }
  }

  // Whether the date comes last in the title, as that of an issue does: "Weekly update, 5 March".
  bool ends_title(const GivenDate& topic) const {
    return records_.text_after(*topic.stamp).size() < 2;
  }

  bool is_past(const GivenDate& topic) const {
    const auto time = topic.stamp->time;
    if (!time || records_.row_of(*topic.stamp).kind != DocumentRow::Kind::kSentence) return true;
    const Parse& parse = context_.parse_of(*time);
    const auto clause = parse.words[context_.role(*time).head].clause;
    return !clause || parse.governing_tense(*clause) == Tense::kPast;
  }

  void check_against_writing(const GivenDate& topic, const GivenDate& day, bool may_be_stale,
                             bool is_firm) {
    const int years = years_off(topic, day, topic.date.day ? kPublishedLater : kMonth);
    // Next year's occasion is often announced at this year's.
    if (is_stale(years) && (years > 0 || years_off(topic, day, 0) != 0)) {
      report(topic, day,
             is_firm && years > 0 && years_off(topic, day, topic.date.day ? kSameDay : 0) != 0);
    } else if (may_be_stale && topic.after(day) < (topic.date.day ? -2 * kSameDay : -2 * kMonth) &&
               topic.after(day) > -kLastIssue) {
      report(topic, day, false);
    }
  }

  void check_year(const GivenDate& topic, std::string_view title) {
    const GivenDate* known = start_ ? &*start_ : path_ ? &*path_ : written_ ? &*written_ : nullptr;
    if (!known || !topic.year_stamp) return;
    const int year = *topic.date.year;
    const int years = *known->date.year - year;
    if (!is_stale(years) || (records_.path && std::ranges::count(records_.path->years, year) > 0))
      return;
    const bool is_named = !known->stamp && !known->date.month && records_.path->in_name;
    if (start_ || is_named) {
      if (is_named || (years > 0 && !looks_back(title)))
        report(topic, *known,
               is_named && !topic.date.month && is_only_year(year, *known->date.year));
      return;
    }
    // A plan may name the coming year, and a report the past one.
    if (years < 0 || looks_back(title)) return;
    const bool is_folder = !known->date.month && !written_;
    const auto month = written_ ? written_->date.month : known->date.month;
    if (is_folder
            ? std::abs(topic.after(*known)) > kMonth || !topic.date.month
            : (month > 2 || years > 1) && is_only_year(year, *known->date.year, path_ && written_))
      report(topic, *known, false);
  }

  // Whether the `stale` year occurs only in the titles, and the text has the `meant` one.
  // `is_known` waives the second condition.
  bool is_only_year(int stale, int meant, bool is_known = false) const {
    bool has_meant = is_known;
    for (const Stamp& stamp : records_.stamps) {
      if (!stamp.block || records_.is_in_title(stamp)) continue;
      if (stamp.value.year == stale) return false;
      has_meant = has_meant || stamp.value.year == meant;
    }
    return has_meant;
  }

  // Compares the front matter's title with the text's.
  void check_titles(const GivenDate& first, const GivenDate& second) {
    if (first.after(second) == 0 || first.has_year() != second.has_year() ||
        std::abs(first.after(second)) > kMostYearsStale * kDaysInYear)
      return;
    const Stems a = stems_of(records_.subject(records_.row_of(*first.stamp)));
    const Stems b = stems_of(records_.subject(records_.row_of(*second.stamp)));
    if (2 * count_shared(a, b) < std::min(a.size(), b.size())) return;
    const bool is_older = first.after(second) < 0;
    report(is_older ? first : second, is_older ? second : first, a == b);
  }

  void check_title_by_sentence(const GivenDate& title, const GivenDate& sentence,
                               std::string_view words) {
    const int apart = title.after(sentence);
    if (apart == 0 || (title.has_year() != sentence.has_year() && !near_ && !title.date.month))
      return;
    if (title.date.month ? title.has_year() == sentence.has_year() && std::abs(apart) > 1 &&
                               std::abs(apart) < kMostYearsStale * kDaysInYear
                         : sentence.has_year() && apart < -2 * kMonth && !looks_back(words) &&
                               is_stale(years_off(title, sentence, 0)))
      report(title, sentence, false);
  }

  const CheckContext& context_;
  const Records& records_;
  Findings& findings_;
  std::optional<GivenDate> path_;
  std::optional<GivenDate> written_;
  std::optional<GivenDate> dateline_;  // Set only if the front matter has a date too.
  std::optional<GivenDate> start_;     // The start of an occasion that the front matter describes.
  std::optional<int> last_day_;
  std::optional<int> near_;
};

}  // namespace

void compare_with_name(const CheckContext& context, const Records& records, DateFields fields,
                       Findings& findings) {
  NameCheck(context, records, findings).run(fields);
}

}  // namespace thence::checks
