#include "timex/time_expression.h"

#include <algorithm>

#include "base/words.h"
#include "timex/chart.h"
#include "timex/veto.h"

namespace thence {
namespace {

using grammar::AtomRange;
using grammar::Atoms;
using grammar::Phrase;
using Link = TimeExpression::Link;

// In bytes. Sentences are limited in tokens, so a longer one holds data such as "1,2,3,…", for
// which the chart would need a thousand times its size in memory.
constexpr std::size_t kLongestSentence = 8192;

// Chooses non-overlapping phrases that are not vetoed, longest first, and returns them in reading
// order.
std::vector<const Phrase*> choose(const std::vector<Phrase>& phrases, const Parse& parse,
                                  const Atoms& atoms) {
  std::vector<const Phrase*> ranked;
  ranked.reserve(phrases.size());
  for (const Phrase& phrase : phrases) ranked.push_back(&phrase);
  std::ranges::stable_sort(ranked, {}, [](const Phrase* phrase) {
    return std::tuple(-static_cast<int>(phrase->atoms.size()), phrase->meaning.doubt,
                      phrase->atoms.start, phrase->category);
  });
  std::vector<const Phrase*> chosen;
  std::vector<bool> taken(atoms.size());
  for (const Phrase* phrase : ranked) {
    const auto [start, end] = phrase->atoms;
    // Testing both ends is enough: a chosen phrase is at least as long, so it cannot lie strictly
    // inside this one.
    if (taken[start] || taken[end - 1] || grammar::is_vetoed(*phrase, parse, atoms)) continue;
    std::fill(taken.begin() + start, taken.begin() + end, true);
    chosen.push_back(phrase);
  }
  std::ranges::sort(chosen, {}, &Phrase::atoms);
  return chosen;
}

Link link_between(AtomRange first, AtomRange second, const Atoms& atoms) {
  std::uint32_t at = first.end;
  if (atoms[at].text == "," && at + 1 < second.start) ++at;
  const std::string_view joint = atoms[at].text;
  if (at + 1 < second.start && is_one_of(atoms[at + 1].text, {"the", "to", "on", "in"})) ++at;
  if (at + 1 != second.start) return Link::kNone;
  if (is_one_of(joint, {"-", "~", "to", "until", "till", "through", "thru"})) return Link::kRange;
  const std::uint32_t opener = first.start - (atoms[first.start - 1].text == "the" ? 2 : 1);
  if (joint == "and" && atoms[opener].text == "between") return Link::kRange;
  if (joint == "/" && atoms[first.end - 1].is_digits()) return Link::kRange;
  return is_one_of(joint, {"and", "or", "&", "/"}) ? Link::kList : Link::kNone;
}

bool can_be_linked(const Meaning& meaning) {
  return meaning.is_placed() || meaning.form == Meaning::Form::kPresent;
}

// "02:00 UTC 13 May 2024 / 19:00 PDT 12 May 2024" names one moment twice.
bool are_in_two_zones(const Meaning& a, const Meaning& b) {
  return a.written.zone && b.written.zone &&
         (a.written.named_zone != b.written.named_zone ||
          a.fields.utc_offset != b.fields.utc_offset);
}

// Links the members of a list across commas, as in "May, June and July 2020", if they have the same
// grain and the first lacks a year.
void link_commas(std::vector<TimeExpression>& expressions, const Parse& parse) {
  for (std::size_t at = expressions.size(); at-- > 1;) {
    const TimeExpression& first = expressions[at - 1];
    TimeExpression& second = expressions[at];
    const bool goes_on = at + 1 < expressions.size() && expressions[at + 1].link == Link::kList;
    const bool bare_day = first.meaning.written.day && second.meaning.written.day &&
                          !(first.meaning.written.month && second.meaning.written.month);
    const bool alike = first.meaning.form == Meaning::Form::kFields &&
                       second.meaning.form == Meaning::Form::kFields &&
                       first.meaning.fields.grain == second.meaning.fields.grain;
    if ((goes_on || bare_day) && alike && !first.meaning.written.year &&
        first.tokens.end + 1 == second.tokens.start && parse.folded(first.tokens.end) == ",")
      second.link = Link::kList;
  }
}

}  // namespace

std::vector<TimeExpression> find_times(const Parse& parse) {
  if (parse.tokens.empty() || parse.text.size() > kLongestSentence) return {};
  const Atoms atoms(parse);
  const std::vector<Phrase> phrases = grammar::find_phrases(parse, atoms);
  if (phrases.empty()) return {};

  std::vector<TimeExpression> expressions;
  AtomRange previous;
  const auto add = [&](AtomRange range, const Meaning& meaning) {
    const bool linkable =
        !expressions.empty() && can_be_linked(expressions.back().meaning) && can_be_linked(meaning);
    Link link = linkable ? link_between(previous, range, atoms) : Link::kNone;
    if (link == Link::kRange && atoms[previous.end].text == "/" &&
        are_in_two_zones(expressions.back().meaning, meaning))
      link = Link::kList;
    const grammar::Atom& first = atoms[range.start];
    const grammar::Atom& last = atoms[range.end - 1];
    expressions.push_back({.span = first.span.joined(last.span),
                           .tokens = {first.token, last.token + 1},
                           .meaning = meaning,
                           .link = link});
    previous = range;
  };
  for (const Phrase* phrase : choose(phrases, parse, atoms)) {
    if (phrase->first) {
      add({phrase->atoms.start, phrase->joint.start}, *phrase->first);
      add({phrase->joint.end, phrase->atoms.end}, phrase->meaning);
    } else {
      add(phrase->atoms, phrase->meaning);
    }
  }
  link_commas(expressions, parse);
  return expressions;
}

}  // namespace thence
