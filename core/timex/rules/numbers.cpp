// Numbers in digits and in words, and the looser amounts that a duration can have.
#include "calendar/number_words.h"
#include "timex/rules/build.h"

namespace thence::grammar {
namespace {

// A pattern that matches one form of each number word up to `most`: "one|two|three".
class NumberWordPattern {
 public:
  constexpr NumberWordPattern(std::string_view NumberWord::* form, int most) {
    for (const NumberWord& word : kNumberWords) {
      if (word.value > most) break;
      if (size_ > 0) letters_[size_++] = '|';
      for (const char letter : word.*form) letters_[size_++] = letter;
    }
  }

  constexpr std::string_view text() const { return {letters_.data(), size_}; }

 private:
  std::array<char, 256> letters_{};
  std::size_t size_ = 0;
};

constexpr NumberWordPattern kCardinals(&NumberWord::cardinal, 90);
// A day of the month needs no higher word.
constexpr NumberWordPattern kOrdinals(&NumberWord::ordinal, 30);

Meaning number_in_words(const RuleMatch& m) { return number(find_number_word(m.word(0))->value); }

bool is_spelt(const RuleMatch& m, int element) { return m.atom(element).is_word(); }

// "twenty" and "one", "twenty" and "first".
Meaning tens_and_units(const RuleMatch& m) {
  return ONLY_IF(is_spelt(m, 0) && is_spelt(m, 2) && is_between(m[0], 20, 90) &&
                     whole_number(m[0]) % 10 == 0 && is_between(m[2], 1, 9),
                 number(m[0].number + m[2].number));
}

Meaning multiplied(const RuleMatch& m) {
  constexpr std::array kFactors{12, 100, 1000, 1000000, 1000000000};
  const double factor =
      kFactors[position_in(m.word(2), {"dozen", "hundred", "thousand", "million", "billion"}) - 1];
  const double count = m[0].form == Form::kNumber ? m[0].number : 1;
  return ONLY_IF(count < 1000 && (count < factor || factor == 12), number(count * factor));
}

Meaning decimal(const RuleMatch& m) {
  double fraction = m.digits(2);
  for (std::size_t i = 0; i < m.width(2); ++i) fraction /= 10;
  return ONLY_IF(m.width(0) < 7 && m.width(2) < 4, number(m.digits(0) + fraction));
}

// An amount is a duration that has no unit yet.
Meaning amount(const RuleMatch& m, std::optional<double> value) {
  Meaning meaning = duration(value, Grain::kDay);
  meaning.written.amount = m.span();
  return meaning;
}

Meaning unknown_amount(const RuleMatch& m) { return amount(m, std::nullopt); }

Meaning amount_range(const RuleMatch& m) {
  Meaning meaning = amount(m, m[0].number);
  meaning.amount_up_to = m[2].number;
  const bool joined = m.word(1) != "and" || m.before().text == "between";
  return ONLY_IF(joined && m[0].number < m[2].number && m[2].number < 1000 &&
                     !(is_spelt(m, 0) && m.word(1) == "-"),
                 with(Modifier::kAbout, meaning));
}

constexpr Rule kRules[] = {
    {kNumber, "#", [](const RuleMatch& m) { return ONLY_IF(m.width(0) < 10, number(m.digits(0))); },
     "45 minutes = PT45M"},
    {kNumber, "# ~, ~#",
     [](const RuleMatch& m) {
       return ONLY_IF(m.width(0) < 4 && m.width(2) == 3,
                      number(m.digits(0) * 1000.0 + m.digits(2)));
     },
     "4,500 years = P4500Y"},
    {kNumber, "# ~. ~#", decimal, "1.5 hours = PT1H30M"},
    {kNumber, kCardinals.text(), number_in_words, "eleven days = P11D; forty days = P40D"},
    {kNumber, "<number> -? <number>", tens_and_units, "twenty-four hours = PT24H"},
    {kNumber, "<number> -? and -? <number>",
     [](const RuleMatch& m) {
       return ONLY_IF(is_spelt(m, 0) && is_between(m[0], 1, 9) && is_between(m[4], 20, 90) &&
                          whole_number(m[4]) % 10 == 0,
                      number(m[0].number + m[4].number));
     },
     "five-and-twenty years = P25Y"},
    {kNumber, "<number>|a? -? dozen|hundred|thousand|million|billion", multiplied,
     "a hundred years = P100Y; two dozen years = P24Y"},
    {kNumber, "<number> -? and? -? <number>",
     [](const RuleMatch& m) {
       const int round =
           is_between(m[0], 1000, 99000) && whole_number(m[0]) % 1000 == 0 ? 1000 : 100;
       return ONLY_IF(is_spelt(m, 0) && is_spelt(m, 4) && is_between(m[0], 100, 99900) &&
                          whole_number(m[0]) % 100 == 0 && is_between(m[4], 1, round - 1),
                      number(m[0].number + m[4].number));
     },
     "one hundred and eighty days = P180D"},
    {kNumber, "<number> ( <number> )",
     [](const RuleMatch& m) { return ONLY_IF(is_spelt(m, 0) != is_spelt(m, 2), m[2]); },
     "thirty (30) days = P30D"},
    {kNumber, "<number> -? and -? a|one? -? half",
     [](const RuleMatch& m) { return number(m[0].number + 0.5); }, "two and a half years = P2.5Y"},
    {kNumber, "# -? # ~/ ~#",
     [](const RuleMatch& m) {
       return ONLY_IF(m.digits(2) < m.digits(4) && m.digits(4) <= 4,
                      number(m.digits(0) + 1.0 * m.digits(2) / m.digits(4)));
     },
     "5 1/2 hours = PT5H30M"},
    {kNumber, ". ~#",
     [](const RuleMatch& m) {
       return ONLY_IF(!m.atom(0).attached && m.width(1) < 3,
                      number(m.digits(1) / (m.width(1) == 1 ? 10.0 : 100.0)));
     },
     "for .5 hours = PT30M"},
    {kNumber, "# ½", [](const RuleMatch& m) { return number(m.digits(0) + 0.5); },
     "2½ hours = PT2H30M"},

    {kOrdinal, "# ~st|nd|rd|th|d",
     [](const RuleMatch& m) {
       // "2d" and "3d" are older American ordinals.
       return ONLY_IF(m.width(0) < 3 && (m.word(1) != "d" || m.digits(0) % 10 / 2 == 1),
                      number(m.digits(0)));
     },
     "March 22nd = 2024-03-22"},
    {kOrdinal, "# ~ⁿ? th|nd|rd|ˢᵗ|ᵈ|ʳᵈ|ᵗʰ",
     [](const RuleMatch& m) { return ONLY_IF(m.width(0) < 3, number(m.digits(0))); },
     "March 5 th, 2021 = 2021-03-05; 22ⁿᵈ May 2020 = 2020-05-22"},
    {kOrdinal, kOrdinals.text(), number_in_words,
     "October ninth, 2009 = 2009-10-09; the twentieth century = 19"},
    {kOrdinal, "<number> -? <ordinal>", tens_and_units, "the twenty-first of March = 2024-03-21"},

    {kAmount, "½", [](const RuleMatch& m) { return amount(m, 0.5); }, "½ hour = PT30M"},
    {kAmount, "<number>", [](const RuleMatch& m) { return amount(m, m[0].number); },
     "three days = P3D"},
    {kAmount, "<number> -? +|plus",
     [](const RuleMatch& m) { return with(Modifier::kAtLeast, amount(m, m[0].number)); },
     "5+ years = P5Y; twenty-plus years = P20Y"},
    {kAmount, "a|an|another single|full|whole|entire|additional|extra|further?",
     [](const RuleMatch& m) { return amount(m, 1); }, "an hour = PT1H; a single year = P1Y"},
    {kAmount, "a? half -? a|an?", [](const RuleMatch& m) { return amount(m, 0.5); },
     "half an hour = PT30M; a half-century = P50Y"},
    {kAmount, "a|<number>? -? quarter|quarters of a|an",
     [](const RuleMatch& m) {
       return amount(m, m[0].form == Form::kNumber ? m[0].number / 4 : 0.25);
     },
     "three quarters of an hour = PT45M"},
    {kAmount, "a? couple of?",
     [](const RuleMatch& m) { return with(Modifier::kAbout, amount(m, 2)); },
     "a couple of years = P2Y"},
    {kAmount, "a? few|several|many|some|numerous|countless hundred|thousand|million|billion?",
     unknown_amount, "a few days = PXD"},
    {kAmount, "a? matter|dozens|hundreds|thousands|millions|billions of", unknown_amount,
     "thousands of years = PXY"},
    {kAmount, "a number of", unknown_amount, "a number of weeks = PXW"},
    {kAmount, "<number> to|or|and|- <number>", amount_range, "two to three weeks = P3W"},
};

}  // namespace

std::span<const Rule> number_rules() { return kRules; }

}  // namespace thence::grammar
