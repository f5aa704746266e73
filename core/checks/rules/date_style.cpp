// The `date-style` check. It writes each date and time of day in the chosen style, and reports it
// if the text differs.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/words.h"
#include "calendar/english_names.h"
#include "checks/assertion.h"
#include "checks/fixes/stamp_fixes.h"
#include "checks/fixes/time_fixes.h"
#include "checks/registry.h"
#include "checks/rules/file_rules.h"
#include "checks/rules/style_counts.h"

namespace thence::checks {
namespace {

// A date or a time of day, and its span in its sentence.
struct Part {
  const Stamp* stamp = nullptr;
  Span span;
  std::string_view text;
};

const Time& time_of(const CheckContext& context, const Stamp& stamp) {
  return context.time(*stamp.time);
}

std::string_view text_of(const CheckContext& context, const Stamp& stamp, Span span) {
  return slice(context.parse_of(*stamp.time).text, span);
}

// The stamp's date, if it can be restyled. It cannot if it shares its month or year with another,
// as in "3–5 May", or if its day is a word.
std::optional<Part> date_in(const CheckContext& context, const Records& records,
                            const Stamp& stamp) {
  const WrittenFields& written = time_of(context, stamp).written;
  if (!stamp.has_day() || !written.day || !written.month ||
      stamp.value.year.has_value() != written.year.has_value() ||
      stamp.value.year.value_or(1000) < 1000 ||
      !is_ascii_digit(text_of(context, stamp, *written.day)[0]))
    return std::nullopt;
  const auto lacks_month = [&](const Stamp& other) {
    return other.time && other.value.day && !time_of(context, other).written.month;
  };
  const bool is_linked = time_of(context, stamp).expression->link != TimeExpression::Link::kNone;
  if ((is_linked && &stamp != records.stamps.data() && lacks_month(*(&stamp - 1))) ||
      (&stamp != &records.stamps.back() && (&stamp + 1)->row == stamp.row &&
       lacks_month(*(&stamp + 1))))
    return std::nullopt;
  Span span = written.day->joined(*written.month).joined(written.year.value_or(*written.day));
  // A timestamp such as "2024-03-05T10:00" is meant for programs, and is left alone.
  const std::string_view sentence = context.parse_of(*stamp.time).text;
  if ((written.clock && span.overlaps(*written.clock)) ||
      sentence.substr(span.end).starts_with('T'))
    return std::nullopt;
  const Span whole = time_of(context, stamp).expression->span;
  if (span.start >= whole.start + 4 && lower_case(sentence.substr(span.start - 4, 4)) == "the ")
    span.start -= 4;
  return Part{&stamp, span, slice(sentence, span)};
}

std::string_view ap_month(int month) {
  constexpr std::array<std::string_view, 12> kMonths = {"Jan.",  "Feb.", "March", "April",
                                                        "May",   "June", "July",  "Aug.",
                                                        "Sept.", "Oct.", "Nov.",  "Dec."};
  return kMonths[static_cast<std::size_t>(month - 1)];
}

// The stamp's time of day, if it is in digits and its half of the day is known.
std::optional<Part> clock_in(const CheckContext& context, const Records& records,
                             const Stamp& stamp) {
  const auto span = time_of(context, stamp).written.clock;
  if (!stamp.has_clock() || !span || stamp.am_pm_unknown || stamp.value.second ||
      stamp.value.hour == 24)
    return std::nullopt;
  const std::string_view text = text_of(context, stamp, *span);
  // In "9–11 am" both times share the "am", so neither is restyled.
  const Stamp* other = stamp.ends_range ? &stamp - 1 : records.range_end(stamp);
  const auto is_marked = [&](const Stamp& each) {
    const auto clock = each.time ? time_of(context, each).written.clock : std::nullopt;
    return clock && std::ranges::any_of(text_of(context, each, *clock), is_ascii_letter);
  };
  if (!is_ascii_digit(text[0]) || text.find_first_of("hoHOnN") != std::string_view::npos ||
      (span->start > 0 && context.parse_of(*stamp.time).text[span->start - 1] == 'T') ||
      (other && other->has_clock() && is_marked(*other) != is_marked(stamp)))
    return std::nullopt;
  return Part{&stamp, *span, text};
}

// The style of a time's "am" or "pm", always spelt with an "a": " a.m.", "AM". Empty on the 24-hour
// clock.
std::string mark_of(std::string_view clock) {
  const std::size_t letter = std::min(clock.find_first_of("apAP"), clock.size());
  if (letter == clock.size()) return "";
  std::string mark(clock.substr(clock[letter - 1] == ' ' ? letter - 1 : letter));
  std::ranges::replace(mark, 'p', 'a');
  std::ranges::replace(mark, 'P', 'A');
  if (is_among('.', mark) && !mark.ends_with('.')) mark += '.';
  return mark;
}

std::string clock_with(const Stamp& stamp, std::string mark, bool has_zero_minutes, char joint) {
  const int hour = *stamp.value.hour;
  const int minute = stamp.minute_of_day() % 60;
  if (mark.empty()) return fmt::format("{:02}:{:02}", hour, minute);
  if (hour >= 12) {
    std::ranges::replace(mark, 'a', 'p');
    std::ranges::replace(mark, 'A', 'P');
  }
  const std::string minutes =
      minute != 0 || has_zero_minutes ? fmt::format("{}{:02}", joint, minute) : "";
  return fmt::format("{}{}{}", (hour + 11) % 12 + 1, minutes, mark);
}

// The dates and the times of day that can be restyled, in sentences or else in other rows.
struct Parts {
  std::vector<Part> dates;
  std::vector<Part> clocks;
};

Parts parts_in(const CheckContext& context, const Records& records, bool in_sentences,
               Range range) {
  Parts parts;
  for (const Stamp& stamp : records.stamps) {
    if (!stamp.time || !range.contains(stamp.range.start) ||
        (records.row_of(stamp).kind == DocumentRow::Kind::kSentence) != in_sentences ||
        is_quoted(context, *stamp.time))
      continue;
    if (const auto date = date_in(context, records, stamp)) parts.dates.push_back(*date);
    if (const auto clock = clock_in(context, records, stamp)) parts.clocks.push_back(*clock);
  }
  return parts;
}

DateForm form_of(const CheckContext& context, const Part& date) {
  return form_of(time_of(context, *date.stamp).written, context.parse_of(*date.stamp->time).text);
}

bool has_ordinal(const CheckContext& context, const Part& date) {
  return is_ascii_letter(
      text_of(context, *date.stamp, *time_of(context, *date.stamp).written.day).back());
}

StyleCounts::Tallies tallies_of(const CheckContext& context, const Parts& parts) {
  StyleCounts::Tallies tallies;
  for (const Part& date : parts.dates) {
    const DateForm form = form_of(context, date);
    tallies.forms.add(form);
    if (form < DateForm::kIso) tallies.ordinals.add(has_ordinal(context, date));
  }
  for (const Part& clock : parts.clocks) tallies.marks.add(mark_of(clock.text));
  return tallies;
}

class StyleCheck {
 public:
  StyleCheck(const CheckContext& context, const Records& records, Findings& findings)
      : context_(context), records_(records), findings_(findings), style_(context.style()) {}

  void run(bool in_sentences) {
    const Parts parts = parts_in(context_, records_, in_sentences, records_.range);
    const StyleCounts* file = records_.file_styles;
    const UsualStyle usual = file ? (in_sentences ? file->in_sentences : file->in_rows).usual()
                                  : tallies_of(context_, parts).usual();
    check_dates(parts.dates, usual);
    check_clocks(parts.clocks, usual.mark);
  }

 private:
  void check_dates(std::span<const Part> dates, const UsualStyle& usual) {
    const bool is_own = style_ == DateStyle::kConsistent;
    const DateForm form = is_own                          ? usual.form
                          : style_ == DateStyle::kBritish ? DateForm::kDayFirst
                          : style_ == DateStyle::kIso     ? DateForm::kIso
                                                          : DateForm::kMonthFirst;
    const bool has_ordinals = is_own && usual.has_ordinals;
    for (const Part& date : dates) {
      const DateForm written = form_of(context_, date);
      const CalendarTime& value = date.stamp->value;
      const bool is_spelt = written < DateForm::kIso;
      if (is_own && written == form && (!is_spelt || has_ordinal(context_, date) == has_ordinals))
        continue;
      const std::string_view month =
          style_ == DateStyle::kAp ? ap_month(*value.month)
          : is_own && is_spelt
              ? text_of(context_, *date.stamp, *time_of(context_, *date.stamp).written.month)
              : month_name(*value.month);
      if (form == DateForm::kDigits || (form == DateForm::kIso && !value.year)) continue;
      report(date, day_written_in(form, value, month,
                                  has_ordinals ? ordinal(*value.day) : std::to_string(*value.day)));
    }
  }

  void check_clocks(std::span<const Part> clocks, const std::string& usual) {
    for (const Part& clock : clocks) {
      const std::string mark = mark_of(clock.text);
      const Stamp& stamp = *clock.stamp;
      const bool has_minutes = clock.text.find_first_of(":.") < clock.text.find_first_of("apAP");
      const bool is_twelve = stamp.minute_of_day() % (kMinutesInDay / 2) == 0;
      switch (style_) {
        case DateStyle::kConsistent:
          if (mark != usual) report(clock, clock_with(stamp, usual, has_minutes, ':'));
          break;
        case DateStyle::kAp:
        case DateStyle::kChicago:
          report(clock, is_twelve ? stamp.minute_of_day() == 0 ? "midnight" : "noon"
                                  : clock_with(stamp, " a.m.",
                                               style_ == DateStyle::kChicago && has_minutes, ':'));
          break;
        case DateStyle::kBritish:
          if (!mark.empty())
            report(clock, clock_with(stamp, "am", false, is_among(':', clock.text) ? ':' : '.'));
          break;
        case DateStyle::kIso:
          report(clock, clock_with(stamp, "", true, ':'));
          break;
      }
    }
  }

  // Whether the part's full stop also ends a sentence. The splitter does not split after "p.m.", so
  // a following capital must show it: "at 5 p.m. Come early".
  bool ends_sentence(const Part& part) const {
    const Parse& parse = context_.parse_of(*part.stamp->time);
    if (part.span.end < time_of(context_, *part.stamp).expression->span.end) return false;
    const TokenId next = context_.tokens(*part.stamp->time).end;
    if (next == parse.size())
      return records_.row_of(*part.stamp).kind == DocumentRow::Kind::kSentence;
    return is_ascii_upper(parse.written(next)[0]) && parse.words[next].pos != Pos::kPropn &&
           parse.folded(next) != "i";
  }

  void report(const Part& part, std::string wanted) {
    const Time& time = time_of(context_, *part.stamp);
    const std::string_view rest =
        std::string_view(context_.parse_of(*part.stamp->time).text).substr(part.span.end);
    // One full stop ends both an abbreviation and its sentence.
    if (wanted.ends_with('.') && rest.starts_with('.')) wanted.pop_back();
    if (part.text == wanted) return;
    const std::string shown = wanted;
    if (part.text.ends_with('.') && !wanted.ends_with('.') && ends_sentence(part)) wanted += '.';
    constexpr std::array<std::string_view, 5> kNames = {
        "Elsewhere this is", "In AP style this is", "In Chicago style this is",
        "In British style this is", "In ISO 8601 this is"};
    const Range range = context_.sentence(time.sentence).range(part.span);
    Diagnostic& found = findings_.add(
        range, fmt::format(R"({} written "{}".)", kNames[static_cast<std::size_t>(style_)], shown));
    offer(found, around_markup(context_, *part.stamp->block, change_to(range, std::move(wanted))));
  }

  const CheckContext& context_;
  const Records& records_;
  Findings& findings_;
  DateStyle style_;
};

void run_on_file(const CheckContext& context, const Records& records, Findings& findings) {
  for (const bool in_sentences : {true, false})
    StyleCheck(context, records, findings).run(in_sentences);
}

}  // namespace

void StyleCounts::add(const StyleCounts& later) {
  for (const auto part : {&StyleCounts::in_sentences, &StyleCounts::in_rows}) {
    (this->*part).forms.add((later.*part).forms);
    (this->*part).ordinals.add((later.*part).ordinals);
    (this->*part).marks.add((later.*part).marks);
  }
}

StyleCounts count_styles(const CheckContext& context, const Records& records, Range range) {
  return {tallies_of(context, parts_in(context, records, true, range)),
          tallies_of(context, parts_in(context, records, false, range))};
}

const Check kDateStyle{
    .name = "date-style",
    .severity = Severity::kOff,
    .what = "Finds a date or a time of day that departs from the style.",
    .why =
        "It is off until `style` is set, and then a warning. `ap` writes Sept. 5, 2024 and 3 p.m.; "
        "`chicago` September 5, 2024 and 3 p.m. or 3:00 p.m.; `british` 5 September 2024 and 3pm "
        "or 15:00; `iso` 2024-09-05 and 15:00. `consistent` takes the order, the ordinals and the "
        "clock that a file mostly uses. Sentences and table rows are judged separately. "
        "Quotations, timestamps, and ranges such as 3–5 May pass.",
    .flagged = "We met on 3 May and 9 June, and meet next on «July 4».",
    .accepted = "We met on 3 May and 9 June, and meet next on 4 July.",
    .run_on_file = run_on_file,
};

}  // namespace thence::checks
