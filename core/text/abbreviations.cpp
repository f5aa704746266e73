#include "text/abbreviations.h"

#include <string>

#include "base/words.h"

namespace thence {
namespace {

constexpr std::size_t kLongest = 9;

// "U.S", "p.m", "Ph.D", "S.Ct": short runs of letters between full stops.
bool is_dotted(std::string_view word) {
  std::size_t run = 0;
  for (const char c : word) {
    if (c != '.' && !is_ascii_letter(c)) return false;
    run = c == '.' ? 0 : run + 1;
    if (run > 2) return false;
  }
  return word.find('.') != std::string_view::npos && word.front() != '.' && word.back() != '.';
}

}  // namespace

Abbreviation abbreviation_kind(std::string_view word) {
  if (word.empty() || word.size() > kLongest) return Abbreviation::kNone;
  const std::string lower = lower_case(word);
  const bool capital = is_ascii_upper(word.front());

  if (is_one_of(lower, {"e.g", "i.e", "cf", "vs", "viz", "approx"}) || word == "v") {
    return Abbreviation::kLeading;
  }
  if (capital &&
      is_one_of(lower, {"mr",   "mrs",  "ms",  "messrs", "mme", "mlle", "dr",  "prof", "rev",
                        "hon",  "gen",  "col", "lt",     "maj", "capt", "sgt", "cpl",  "adm",
                        "brig", "cmdr", "gov", "sen",    "rep", "pres", "mt",  "ft",   "fr"})) {
    return Abbreviation::kLeading;
  }
  if (is_one_of(lower, {"no", "nos", "vol", "pp", "fig", "art", "sec", "ch", "ca", "para", "ext",
                        "apt", "tel"}) ||
      is_one_of(word, {"p", "c", "b", "d", "r", "fl", "n"})) {
    return Abbreviation::kBeforeNumber;
  }
  if (capital && is_one_of(lower, {"jan", "mar", "mon", "wed", "sat", "sun"})) {
    return Abbreviation::kBeforeNumber;
  }
  if (is_dotted(word) || is_one_of(lower, {"etc", "al"})) return Abbreviation::kClosing;
  if (!capital) return Abbreviation::kNone;
  const bool closing =
      word.size() == 1 ||
      is_one_of(lower, {"feb",  "apr",  "jun",   "jul",  "aug",  "sep",   "sept", "oct",  "nov",
                        "dec",  "tue",  "tues",  "thu",  "thur", "thurs", "fri",  "inc",  "corp",
                        "co",   "cos",  "ltd",   "bros", "jr",   "sr",    "st",   "ave",  "blvd",
                        "dept", "univ", "calif", "fla",  "conn", "mich",  "minn", "colo", "cir",
                        "ct",   "supp", "app",   "stat", "id",   "rel",   "esq"});
  return closing ? Abbreviation::kClosing : Abbreviation::kNone;
}

bool opens_sentences(std::string_view word) {
  return is_one_of(
      word,
      {"The",      "A",     "An",     "He",   "She",   "It",        "They",      "We",     "I",
       "You",      "His",   "Her",    "Its",  "Their", "Our",       "This",      "That",   "These",
       "Those",    "There", "But",    "And",  "So",    "Yet",       "In",        "On",     "At",
       "By",       "For",   "If",     "When", "While", "As",        "After",     "Before", "Since",
       "Until",    "Then",  "Some",   "Many", "Most",  "However",   "Please",    "What",   "Why",
       "Although", "Under", "During", "Both", "Later", "Meanwhile", "According", "Last"});
}

}  // namespace thence
