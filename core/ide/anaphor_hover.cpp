#include "ide/anaphor_hover.h"

#include <array>

#include "base/capitalized.h"
#include "base/words.h"
#include "calendar/english_names.h"
#include "ide/descriptions.h"
#include "ide/hover_phrases.h"
#include "ide/predecessor.h"

namespace thence::ide {
namespace {

std::string class_of(const Then& then) {
  constexpr std::array<const char*, kThenClasses> kGlosses{
      "it means “at that time”",
      "it puts one thing after another",
      "it draws a conclusion, and says nothing of time",
      "it adds an item, and says nothing of time",
      "it marks a contrast, and says nothing of time",
      "a comparison takes “than”",
      "it points to no particular time"};
  const std::string article = then.then_class == ThenClass::kError ? "an " : "";
  return "This “then” is " + article + std::string(name(then.then_class)) + ": " +
         kGlosses[static_cast<std::size_t>(then.then_class)] + ".";
}

std::string reading_of(ThenClass then_class) {
  const bool paraphrase = !is_one_of(then_class, {ThenClass::kError, ThenClass::kIdiomatic});
  const std::string meaning = meaning_of(then_class);
  return (paraphrase ? in_quotes(meaning) : meaning) + " (" + std::string(name(then_class)) + ")";
}

// Says where the antecedent is: "“in 1974” two sentences back". A verb is quoted with enough of its
// clause to recognise it.
std::string source_of(const Analysis& analysis, const Anaphor& anaphor,
                      const Antecedent& antecedent) {
  const SentenceId here = anaphor.place.sentence;
  if (antecedent.time) return pointer_to(analysis, analysis.times[*antecedent.time], here);
  const auto event = analysis.event_at(antecedent.word);
  return (event ? in_quotes(label_of(analysis, analysis.events[*event]))
                : word_at(analysis, antecedent.word)) +
         how_far(here, antecedent.word.sentence);
}

// The antecedent's date in words. Empty if it has none.
std::string date_of(const Analysis& analysis, const Antecedent& antecedent) {
  if (const auto placed = placement_of(analysis, antecedent)) return date_in_words(*placed);
  const auto time = antecedent.time            ? analysis.times[*antecedent.time].calendar
                    : antecedent.value.empty() ? std::nullopt
                                               : from_timex(antecedent.value);
  return time && (time->year || time->month) ? describe(*time) : "";
}

// The hover's first line. `side` is kBefore or kAfter for an anaphor that implies a preposition,
// such as "afterwards".
Paragraph headline(const Analysis& analysis, const Anaphor& anaphor, Side side) {
  const Antecedent& antecedent = *anaphor.antecedent;
  const std::string undated = std::string(name(side)) + " that time";
  if (antecedent.kind == AntecedentKind::kNone)
    return {strong(undated), {", but nothing nearby says which time"}};
  const std::string source = source_of(analysis, anaphor, antecedent);
  const std::string date = date_of(analysis, antecedent);
  if (date.empty()) return {strong(undated), {": that of " + source}};
  const bool is_bare = side == Side::kAt || date.starts_with("between ");
  return {strong(is_bare ? date : std::string(name(side)) + " " + date),
          {(antecedent.time ? ", from " : ", the time of ") + source}};
}

Paragraph headline(const Analysis& analysis, const Then& then) {
  if (then.antecedent) return headline(analysis, then, Side::kAt);
  Paragraph line{strong(meaning_of(then.then_class))};
  if (const auto before = predecessor_of(analysis, then)) {
    line.push_back(
        {": after " + in_quotes(before->label) + how_far(then.place.sentence, before->sentence)});
  } else if (then.then_class == ThenClass::kSequential) {
    line.push_back({", but nothing comes before it"});
  }
  return line;
}

std::string doubt_about_class(const Then& then) {
  if (then.confidence() >= kSure) return {};
  const ThenClass other = then.runner_up();
  return "A guess (" + percent(then.confidence()) + "). It may instead be " + reading_of(other) +
         ", at " + percent(then.shares[static_cast<std::size_t>(other)]) + ".";
}

std::string doubt_about_time(const Analysis& analysis, const Anaphor& anaphor) {
  if (!anaphor.antecedent) return {};
  const float probability = anaphor.antecedent->probability;
  if (probability >= kSure) return is_guess(analysis, anaphor) ? "The date is a guess." : "";
  std::string doubt = "Which time is a guess (" + percent(probability) + ").";
  if (!anaphor.rival) return doubt;
  const Antecedent& rival = *anaphor.rival;
  doubt += " It may instead point to ";
  if (rival.kind == AntecedentKind::kNone) {
    doubt += "nothing in the text";
  } else {
    const std::string date = date_of(analysis, rival);
    const std::string source = source_of(analysis, anaphor, rival);
    doubt += source + (source.find(date) == std::string::npos ? " (" + date + ")" : "");
  }
  return doubt + ", at " + percent(rival.probability) + ".";
}

void add(Hover& hover, std::string paragraph) {
  if (!paragraph.empty()) hover.paragraphs.push_back({{std::move(paragraph)}});
}

void add_distance(const Analysis& analysis, const Anaphor& anaphor, Hover& hover) {
  const auto time = time_of(analysis, anaphor);
  const std::string distance = time ? distance_from(analysis.date, *time) : "";
  if (!distance.empty()) add(hover, capitalized(distance) + ".");
}

void add_anchor(const Analysis& analysis, const Anaphor& anaphor, Hover& hover) {
  if (const Event* event = event_of(analysis, anaphor)) add(hover, anchor_of(analysis, *event));
}

constexpr const char* kAwaited = "The reader has yet to look at this, and may know better.";

}  // namespace

Hover hover_on_then(const Analysis& analysis, const Then& then) {
  Hover hover{then.range, {headline(analysis, then)}};
  add_distance(analysis, then, hover);
  add(hover, class_of(then));
  if (then.then_class != ThenClass::kError) add_anchor(analysis, then, hover);
  add(hover, doubt_about_class(then));
  add(hover, doubt_about_time(analysis, then));
  if (then.awaits_class || then.awaits_antecedent) add(hover, kAwaited);
  return hover;
}

Hover hover_on_cousin(const Analysis& analysis, const Anaphor& cousin) {
  Hover hover{cousin.range};
  if (cousin.antecedent->kind == AntecedentKind::kNone) {
    // "At this point" may mean now, and "meanwhile" may only change the subject.
    hover.paragraphs.push_back(
        {strong("no earlier time"), {": it points to none that the text gives"}});
  } else {
    hover.paragraphs.push_back(headline(analysis, cousin, cousin.side));
    if (cousin.side == Side::kAt) add_distance(analysis, cousin, hover);
  }
  add_anchor(analysis, cousin, hover);
  add(hover, doubt_about_time(analysis, cousin));
  if (cousin.awaits_antecedent) add(hover, kAwaited);
  return hover;
}

}  // namespace thence::ide
