#include "checks/rules/date_typo.h"

#include <fmt/core.h>

#include <charconv>
#include <cstdlib>

#include "base/words.h"
#include "calendar/english_names.h"
#include "checks/assertion.h"
#include "checks/fixes/time_fixes.h"
#include "checks/registry.h"
#include "facts/numerals.h"
#include "text/token_patterns.h"

namespace thence::checks {
namespace {

// Reports a wrong ordinal suffix in a day or a century: "22th".
void check_suffixes(const CheckContext& context, TimeId id, Findings& findings) {
  const Time& time = context.time(id);
  const std::string_view text = context.parse_of(id).text;
  const Span whole = time.expression->span;
  for (std::uint32_t at = whole.start; at < whole.end; ++at) {
    if (!is_ascii_digit(text[at])) continue;
    const std::uint32_t start = at;
    while (at < whole.end && is_ascii_digit(text[at])) ++at;
    const Span word{start, at + 2};
    if (at - start > 2 || word.end > whole.end) continue;
    const std::string_view suffix = text.substr(at, 2);
    if (!is_one_of(lower_case(suffix), {"st", "nd", "rd", "th"}) ||
        (word.end < text.size() && is_ascii_letter(text[word.end])))
      continue;
    int number = 0;
    std::from_chars(&text[start], &text[at], number);
    const std::string right = ordinal(number);
    if (right.ends_with(lower_case(suffix)) || is_cited_or_called_wrong(context, id)) continue;
    const Range range = context.sentence(time.sentence).range(word);
    offer(findings.add(range, fmt::format(R"(The ordinal of {} is "{}", not "{}".)", number, right,
                                          slice(text, word))),
          change_to(range, std::string(slice(text, Span{start, at})) +
                               in_case_of(suffix, right.substr(right.size() - 2))));
  }
}

// The number that exactly these tokens spell: "60", "one hundred and eighty".
std::optional<int> number_in(const Parse& parse, TokenRange tokens) {
  int value = 0;
  for (TokenId at = tokens.start; at < tokens.end;) {
    if (const auto numeral = numeral_at(parse, at); numeral && value % 100 == 0) {
      value += numeral->value;
      at = numeral->tokens.end;
    } else if (parse.folded(at) == "hundred" && value > 0 && value < 100) {
      value *= 100;
      ++at;
    } else if (value >= 100 && is_any(parse.folded(at), "and|-")) {
      ++at;
    } else {
      return std::nullopt;
    }
  }
  return value > 0 ? std::optional(value) : std::nullopt;
}

// Reports words and a figure that differ: "thirty (60) days".
void check_amount(const CheckContext& context, TimeId id, Findings& findings) {
  const Time& time = context.time(id);
  const Parse& parse = context.parse_of(id);
  const auto open = time.written.amount ? find_any(parse, context.tokens(id), "(") : std::nullopt;
  const auto close = open ? find_any(parse, {*open, context.tokens(id).end}, ")") : std::nullopt;
  if (!close || parse.tokens[*close].span.end != time.written.amount->end) return;
  TokenId first = *open;
  while (first > 0 && parse.tokens[first - 1].span.start >= time.written.amount->start) --first;
  // The words may be only the end of a longer number.
  const std::string_view before = parse.folded(first - 1);
  if (numeral_at(parse, first - 1) || is_any(before, "hundred|thousand|point|-")) return;
  const TokenRange outer{first, *open};
  const TokenRange inner{*open + 1, *close};
  const auto said = number_in(parse, outer);
  const auto repeated = number_in(parse, inner);
  if (!said || !repeated || said == repeated || is_cited_or_called_wrong(context, id)) return;
  const PlacedSentence& sentence = context.sentence(time.sentence);
  const auto text = [&](TokenRange tokens) { return slice(parse.text, parse.span(tokens)); };
  Diagnostic& found = findings.add(
      sentence.range(*time.written.amount),
      fmt::format(R"(The words and the figure differ: "{}" and "{}".)", text(outer), text(inner)));
  for (const auto& [tokens, value] : {std::pair(inner, *said), {outer, *repeated}}) {
    if (value < 100 || is_ascii_digit(text(tokens).front()))
      offer(found, change_to(sentence.range(tokens), numeral_like(text(tokens), value)));
  }
  drop_lone_fix(found);
}

// The ordinal of "the 18th century".
std::optional<Numeral> century_named(const CheckContext& context, TimeId id) {
  const Time& time = context.time(id);
  const Parse& parse = context.parse_of(id);
  const TokenRange tokens = context.tokens(id);
  // "Century" with a capital is usually in a book's title, and the year beside it is that of
  // publication.
  if (!time.calendar || time.calendar->grain != Grain::kCentury || time.calendar->year < 1 ||
      parse.written(tokens.end - 1) != "century")
    return std::nullopt;
  for (TokenId at = tokens.start; at < tokens.end; ++at) {
    if (const auto numeral = numeral_at(parse, at); numeral && numeral->ordinal) return numeral;
  }
  return std::nullopt;
}

// Whether the time after `first` only restates it. It does not in a list, or in "built in 1650, in
// the 18th century it was enlarged", where each time has its own event.
bool restates(const CheckContext& context, TimeId first) {
  const TimeId second = first + 1;
  const Parse& parse = context.parse_of(first);
  const TokenRange joint = *context.between(first, second);
  const TokenId end = context.tokens(second).end;
  const auto earlier = context.between(first - 1, first);
  if (context.time(first).expression->link != TimeExpression::Link::kNone ||
      (earlier && reads_as(parse, *earlier, ", in?")))
    return false;
  if (reads_as(parse, joint, "( in?"))
    return parse.folded(end) == ")" && is_any(context.word_before(first), "in|during|on");
  // "Early in the 19th century" includes its preposition, so none need stand between the two.
  const bool has_edge = context.time(second).meaning().modifier != TimeModifier::kNone;
  if (!reads_as(parse, joint, has_edge ? ",|-- in|during|at?" : ",|-- early|late? in|during") &&
      !reads_as(parse, joint, ",? which? is|was|falls|fell in"))
    return false;
  if (end == parse.size() || is_any(parse.folded(end), ".|;|)|--")) return true;
  const auto later = context.between(second, second + 1);
  const auto clause = parse.words[context.role(first).head].clause;
  return parse.folded(end) == "," && (!later || later->size() > 3) && clause &&
         parse.clauses[*clause].finite && parse.words[context.role(second).head].clause == clause;
}

// Reports a year that is not in the century named beside it: "in 1850, in the 18th century".
void check_century(const CheckContext& context, TimeId id, Findings& findings) {
  const auto named = century_named(context, id);
  if (!named) return;
  for (const TimeId other : {id - 1, id + 1}) {
    const TimeId first = other == id + 1 ? id : other;
    if (!context.between(first, first + 1)) continue;
    const Time& date = context.time(other);
    const bool has_year = date.calendar && date.calendar->year > 0 &&
                          !date.meaning().century_unwritten &&
                          (date.written.year || date.calendar->grain == Grain::kDecade);
    if (!has_year || !restates(context, first) || is_cited_or_called_wrong(context, id)) continue;
    const int year = *date.calendar->year;
    const int right = year / 100 + 1;
    // 1800 closes one century and, in common speech, opens the next.
    if (std::abs(right - named->value) != 1 || (year % 100 == 0 && named->value < right)) continue;
    const Parse& parse = context.parse_of(id);
    Diagnostic& found = findings.add(context.time(id).range.joined(date.range),
                                     fmt::format("{} is in the {} century, not the {}.", year,
                                                 ordinal(right), ordinal(named->value)));
    offer(found, change_to(context.sentence(date.sentence).range(named->tokens),
                           numeral_like(slice(parse.text, parse.span(named->tokens)), right)));
    offer(found, change_time(context, other,
                             shifted(*date.calendar, 100 * (named->value - right), Grain::kYear)));
    drop_lone_fix(found);
    return;
  }
}

void run(const CheckContext& context, SentenceId sentence, Findings& findings) {
  check_names(context, sentence, findings);
  for (const TimeId id : context.times_in(sentence)) {
    if (context.time(id).impossible) continue;
    check_suffixes(context, id, findings);
    check_amount(context, id, findings);
    check_century(context, id, findings);
    check_stray_year(context, id, findings);
    check_half_of_day(context, id, findings);
  }
}

void run_on_file(const CheckContext& context, const Records& records, Findings& findings) {
  check_absurd_years(context, records, findings);
  if (records.is_whole_file()) check_years_off(context, records, findings);
}

}  // namespace

const Check kDateTypo{
    .name = "date-typo",
    .what = "Finds a typing mistake in a date, a time of day or a length of time.",
    .why =
        "A spelling checker passes 22th, 2204 among dates of 2024, 7 p.m. in the morning, thirty "
        "(60) days, and 1850 in the 18th century. It also finds a misspelt month or weekday. Three "
        "cases are only questions: an odd year that may be intended, a single date that is a year "
        "off the document's date, and an hour that contradicts a nearby morning or evening.",
    .flagged = "The pool reopens on May «23th».",
    .accepted = "The pool reopens on May 23rd.",
    .run = run,
    .run_on_file = run_on_file,
};

}  // namespace thence::checks
