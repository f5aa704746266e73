#include <fmt/core.h>

#include <numeric>

#include "calendar/english_names.h"
#include "checks/conflict_explainer.h"
#include "checks/fixes/amounts.h"
#include "checks/fixes/time_fixes.h"
#include "checks/registry.h"
#include "facts/numerals.h"

namespace thence::checks {
namespace {

// The ages, in whole years, that the other facts allow.
std::optional<Extent> possible_ages(const Conflict& conflict, bool is_birthday) {
  const auto dates = implied_gap(conflict, Unit::kDate);
  if (!dates) return std::nullopt;
  const auto years = [](std::int64_t count) {
    return std::abs(count) >= kUnbounded ? count
                                         : count / kDatesInYear - (count % kDatesInYear < 0);
  };
  if (!is_birthday || dates->most - dates->least > 2 * kDatesInYear)
    return Extent{Unit::kYear, years(dates->least), years(dates->most)};
  const std::int64_t nearest = years(std::midpoint(dates->least, dates->most) + kDatesInYear / 2);
  return Extent{Unit::kYear, nearest, nearest};
}

std::string in_words(Extent ages) {
  if (ages.most < 0) return "not yet born";
  if (ages.most >= kUnbounded) return fmt::format("at least {}", ages.least);
  if (ages.least < 0) return fmt::format("at most {}", ages.most);
  if (ages.least == ages.most) return std::to_string(ages.least);
  return fmt::format("{} {} {}", ages.least, ages.most == ages.least + 1 ? "or" : "to", ages.most);
}

// Reports a wrong difference in age: "three years younger than Tom".
void explain_gap(const CheckContext& context, const ConflictExplainer& explainer,
                 Findings& findings) {
  const auto distance = explainer.distance(Grain::kYear);
  if (!distance) return;
  const bool births = explainer.main().to.point.kind == Point::Kind::kBirth;
  Diagnostic& found = explainer.report(
      findings, explainer.range(explainer.main()),
      fmt::format(R"({} {} {}, {} {} {}, which is not "{}".)",
                  explainer.owner_of(explainer.main().to), births ? "was born" : "died",
                  explainer.at(explainer.to()), distance->words(),
                  distance->most < 0 ? "before" : "after",
                  explainer.owner_of(explainer.main().from), explainer.words(explainer.main())));
  offer_fixes(context, explainer, false, found);
}

std::string message_of(const ConflictExplainer& explainer, Extent ages, bool is_birthday) {
  const PlacedFact& age = explainer.main();
  const std::string stated = age.stated->numeral.empty()
                                 ? fmt::format(R"("{}")", explainer.words(age))
                                 : std::to_string(age.stated->years);
  if (age.from.point.kind != Point::Kind::kBirth ||
      (is_birthday && ages.most > 0 && !explainer.is_person(age.from))) {
    return fmt::format("from {} to {} is {} years, not {}.", explainer.when(explainer.from()),
                       explainer.when(explainer.to()), in_words(ages), stated);
  }
  const std::string owner = explainer.owner_of(age.from);
  const std::string start = explainer.when(explainer.from());
  if (start.starts_with("the birth") || start.starts_with("the founding"))
    return fmt::format("{} was {} here, not {}.", owner, in_words(ages), stated);
  if (const auto mention = explainer.guessed_pronoun_for(age.from)) {
    return fmt::format(R"(born {}, {} {} {} {}, not {}.)", explainer.at(explainer.from()), *mention,
                       is_birthday && ages.most > 0 ? "turned" : "was", in_words(ages),
                       explainer.at(explainer.to()), stated);
  }
  return fmt::format("{} was {} {}, and so {} {} {}, not {}.", owner,
                     explainer.is_person(age.from) ? "born" : "founded",
                     explainer.at(explainer.from()),
                     is_birthday && ages.most > 0 ? "turned" : "was", in_words(ages),
                     explainer.at(explainer.to()), stated);
}

void explain(const CheckContext& context, const Conflict& conflict, Findings& findings) {
  const ConflictExplainer explainer(context, conflict);
  const PlacedFact& age = explainer.main();
  if (age.kind != Fact::Kind::kAge) return;
  if (explainer.length()) return explain_gap(context, explainer, findings);
  const Extent gap = age.constraint.gap;
  const bool is_birthday = gap.most - gap.least < kDatesInMonth;
  const auto ages = possible_ages(conflict, is_birthday);
  if (!ages) return;
  Diagnostic& found =
      explainer.report(findings, explainer.range(age), message_of(explainer, *ages, is_birthday));

  const bool is_exact = gap.most - gap.least <= kDatesInYear;
  if (!is_exact || ages->most < 1 || ages->most - ages->least > 1) return;
  const PlacedSentence& sentence = context.sentence(age.sentence);
  const TokenRange numeral = age.stated->numeral;
  for (auto value = static_cast<int>(std::max<std::int64_t>(ages->least, 1));
       value <= ages->most && !numeral.empty(); ++value) {
    const std::string_view written = slice(sentence.parse->text, sentence.parse->span(numeral));
    if (value != age.stated->years)
      found.fixes.push_back(change_to(sentence.range(numeral), numeral_like(written, value)));
  }
  explainer.offer_dates(found, age.stated->years - static_cast<int>(ages->most), Grain::kYear, gap);
  drop_lone_fix(found);
}

}  // namespace

const Check kAgeMismatch{
    .name = "age-mismatch",
    .what =
        "Finds an age, an anniversary or a gap in age that disagrees with a birth or a founding.",
    .why =
        "The two are often pages apart, where no one compares them. thence works out who is meant "
        "from names, pronouns and descriptions, and can be wrong. If it is unsure, the finding is "
        "a question.",
    .flagged = "Ida Marsh was born in 1950. She died in 2010, «aged 70».",
    .accepted = "Ida Marsh was born in 1950. Her mother died in 2010, aged 88.",
    .explain = explain,
};

}  // namespace thence::checks
