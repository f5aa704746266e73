// A contract says how long something may take ("within 21 days of the notice"), and a letter pages
// later works out the day. Which rule and which start it means are guesses, so the finding is only
// a question.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/words.h"
#include "calendar/english_names.h"
#include "calendar/period.h"
#include "checks/check_findings.h"
#include "checks/fixes/time_fixes.h"
#include "checks/records/checked_file.h"
#include "checks/rules/offset_mismatch_deadlines.h"
#include "chronology/dated_events.h"
#include "facts/measure.h"
#include "facts/occurrences.h"
#include "facts/verb_class.h"
#include "syntax/nouns.h"
#include "syntax/verbs.h"
#include "text/token_patterns.h"
#include "timex/entry.h"

namespace thence::checks {
namespace {

// Each deadline is compared with at most this many rules, the nearest ones before it.
constexpr std::size_t kMostRules = 64;
// Its start is looked for among this many times to either side.
constexpr TimeId kStartWindow = 200;
// A word that occurs in more rules than this does not identify any of them.
constexpr std::ptrdiff_t kMostSharing = 2;
// A start that is off by more than this factor is not the one meant.
constexpr double kWidestMiss = 2.2;
// Neither is a start that is off by fewer days than this, since the text may give a day close to
// the real start.
constexpr double kLeastMiss = 3;

using Rule = Deadlines::Rule;

// The lemmas of the nouns and verbs around a time.
std::vector<std::uint32_t> words_around(const CheckContext& context, TimeId time) {
  constexpr TokenId kReach = 12;
  const Parse& parse = context.parse_of(time);
  const TokenRange tokens = context.tokens(time);
  std::vector<std::uint32_t> words;
  for (TokenId id = tokens_before(tokens.start, kReach).start;
       id < std::min(tokens.end + kReach, parse.size()); ++id) {
    const Word& word = parse.words[id];
    if (is_one_of(word.pos, {Pos::kNoun, Pos::kVerb}) && word.time_tag == TimeTag::kOutside &&
        preposition_of(parse, id) != "under" &&
        (word.pos == Pos::kNoun || !look_up_verb(parse.folded(id)).stative) &&
        look_up_noun(parse.folded(id)).field != NounField::kTime)
      words.push_back(lemma_at(parse, id));
  }
  return words;
}

// The rule that this length states, if any: "shall answer within twenty-one days of the notice".
std::optional<Rule> rule_at(const CheckContext& context, TimeId id) {
  const Meaning& meaning = context.time(id).meaning();
  if (!is_measure(meaning) || !meaning.written.amount || meaning.period.unit < Grain::kDay ||
      meaning.period.unit > Grain::kYear || meaning.modifier == TimeModifier::kAbout ||
      meaning.amount_up_to)
    return std::nullopt;
  const Parse& parse = context.parse_of(id);
  const TokenRange tokens = context.tokens(id);
  const auto clause = parse.words[tokens.start].clause;
  const bool counts = is_any(context.word_after(id), "after|before|from|following|prior|'") ||
                      is_any(context.word_before(id), "within|for");
  if (!counts || !clause || parse.governing_tense(*clause) == Tense::kPast ||
      parse.clauses[*clause].aspect != Aspect::kNone)
    return std::nullopt;
  const auto start = word_counted_from(parse, tokens.end);
  return Rule{id, is_any(context.word_after(id), "before|prior"),
              start ? lemma_at(parse, *start) : 0, words_around(context, id)};
}

bool is_day(const Time& time) {
  return time.calendar && time.calendar->year && time.calendar->month && time.calendar->day &&
         !time.impossible;
}

// Whether the time is a deadline with no length in its sentence: "by 21 May", "until 21 May", "will
// end on 21 May".
bool is_deadline(const CheckContext& context, TimeId id) {
  const Time& time = context.time(id);
  if (!is_day(time) || !time.written.day || !time.written.month || time.range_start ||
      std::ranges::any_of(context.times_in(time.sentence),
                          [&](TimeId other) { return is_measure(context.time(other).meaning()); }))
    return false;
  if (is_any(context.word_before(id), "by|until|till")) return true;
  const SentenceFacts& facts = context.analysis().facts(time.sentence);
  const auto governor = context.role(id).governor;
  const auto host = governor ? facts.occurrence_at(*governor) : std::nullopt;
  return host && is_in(VerbClass::kEnding, facts.occurrences[*host]) &&
         facts.occurrences[*host].modality == Modality::kPlanned;
}

// The "4.2" of "under clause 4.2", in the deadline's sentence or the one before.
std::string_view clause_cited(const CheckContext& context, SentenceId id) {
  for (const SentenceId other : {id, back_from(id, 1)}) {
    if (!context.in_one_paragraph(other, id)) break;
    const Parse& parse = context.parse(other);
    const auto word = find_any(parse, {0, parse.size()}, "clause|section|paragraph|article|rule");
    if (word && *word + 1 < parse.size() && is_ascii_digit(parse.folded(*word + 1).front()))
      return parse.folded(*word + 1);
  }
  return {};
}

// Whether the paragraph, or the heading above it, opens with this number.
bool is_numbered(const CheckContext& context, SentenceId id, std::string_view number) {
  const auto opens = [&](const Block& block) {
    std::string_view text = block.text;
    text.remove_prefix(std::min(text.find_first_of("0123456789"), text.size()));
    return block.text.size() - text.size() < 10 && text.starts_with(number) &&
           (text.size() == number.size() || !is_ascii_digit(text[number.size()]));
  };
  const PlacedSentence& sentence = context.sentence(id);
  return opens(*sentence.block) ||
         (sentence.paragraph > 0 && sentence.block[-1].kind == BlockKind::kHeading &&
          opens(sentence.block[-1]));
}

struct Match {
  const Rule* rule = nullptr;
  int shared = 0;  // How many words it shares with the deadline.
};

// The rules that the deadline cites by number, or else those that share a rare word with it.
std::vector<Match> rules_for(const CheckContext& context, TimeId id, std::span<const Rule> rules) {
  const SentenceId sentence = context.time(id).sentence;
  const std::string_view number = clause_cited(context, sentence);
  std::vector<std::uint32_t> words = words_around(context, id);
  std::erase_if(words, [&](std::uint32_t word) {
    return std::ranges::count_if(rules, [&](const Rule& rule) {
             return std::ranges::count(rule.words, word) > 0;
           }) > kMostSharing;
  });
  std::vector<Match> cited;
  std::vector<Match> alike;
  for (const Rule& rule : rules) {
    const auto shared = static_cast<int>(std::ranges::count_if(
        words, [&](std::uint32_t word) { return std::ranges::count(rule.words, word) > 0; }));
    if (!number.empty() && is_numbered(context, context.time(rule.length).sentence, number))
      cited.push_back({&rule, shared});
    if (shared > 0) alike.push_back({&rule, shared});
  }
  return cited.empty() ? alike : cited;
}

struct Count {
  const Rule* rule = nullptr;
  TimeId start = 0;
  CalendarTime due;  // The deadline that the rule gives.
  double days = 0;   // Days from the start to `due`.
  double miss = 0;   // Days from `due` to the written deadline.
};

Count count_from(const CheckContext& context, const Rule& rule, TimeId start, TimeId deadline) {
  const Meaning& length = context.time(rule.length).meaning();
  const CalendarTime from = day_of(*context.time(start).calendar);
  const int sign = rule.counts_back ? -1 : 1;
  auto amount = static_cast<int>(*length.period.amount);
  if (length.working_days) amount += 2 * (amount / 5);
  const CalendarTime due = shifted(from, sign * amount, length.period.unit);
  const auto days_to = [&](const CalendarTime& a, const CalendarTime& b) {
    return static_cast<double>(units_between(a, b, Grain::kDay).value_or(0));
  };
  Count count{&rule, start, due, sign * days_to(from, due),
              sign * days_to(due, day_of(*context.time(deadline).calendar))};
  // A deadline with no year is taken to be in the year that fits best.
  if (!context.time(deadline).written.year && std::abs(count.miss) < 2 * 365)
    count.miss = std::remainder(count.miss, 365.25);
  return count;
}

// Allows for counting either end, and for a deadline that is put off past a weekend or a holiday.
bool fits(const CheckContext& context, const Count& count) {
  const bool is_working = context.time(count.rule->length).meaning().working_days;
  const auto weekday = weekday_of(count.due);
  const double grace = is_working ? 4 : weekday >= Weekday::kSaturday ? 2.5 : 1.5;
  return count.miss > -1.5 && count.miss < grace;
}

// Whether the count starts at the date of the letter, at a date earlier in the paragraph, or at the
// event that the rule names.
bool is_likely_start(const CheckContext& context, const Count& count, TimeId deadline) {
  const Time& start = context.time(count.start);
  const SentenceId id = context.time(deadline).sentence;
  const auto& analysis = context.analysis();
  const double actual = count.days + count.miss;
  if (!start.written.day || std::abs(count.miss) < kLeastMiss ||
      actual * kWidestMiss < count.days || actual > count.days * kWidestMiss)
    return false;
  const bool is_named =
      count.rule->start_word != 0 &&
      std::ranges::count(words_around(context, count.start), count.rule->start_word) > 0;
  return is_named || (count.start < deadline && context.in_one_paragraph(start.sentence, id)) ||
         entry_of(analysis.sentences, std::span(analysis.times).first(deadline), id) == count.start;
}

// No start that is more years from a deadline can fit the rule, or be taken for the one meant.
double most_years_to_start(const CheckContext& context, const Rule& rule) {
  constexpr double kDaysPerWorkingDay = 1.4;
  // For a deadline's unwritten year, and for dates at the ends of their years.
  constexpr double kSlack = 4;
  const Period& period = context.time(rule.length).meaning().period;
  return kSlack + kWidestMiss * kDaysPerWorkingDay * std::abs(*period.amount) *
                      seconds_in(period.unit) / seconds_in(Grain::kYear);
}

void check_deadline(const CheckContext& context, TimeId id, std::span<const Rule> rules,
                    Findings& findings) {
  std::optional<Count> nearest;
  const auto end = std::min<std::size_t>(id + kStartWindow, context.analysis().times.size());
  const std::vector<Match> matches = rules_for(context, id, rules);
  if (matches.empty()) return;
  const int most = std::ranges::max(matches, {}, &Match::shared).shared;
  for (const auto [rule, shared] : matches) {
    const double years = most_years_to_start(context, *rule);
    for (TimeId start = id - std::min(id, kStartWindow); start < end; ++start) {
      if (start == id || !is_day(context.time(start)) ||
          std::abs(*context.time(start).calendar->year - *context.time(id).calendar->year) > years)
        continue;
      const Count count = count_from(context, *rule, start, id);
      if (fits(context, count)) return;
      if (shared == most &&
          (!nearest ||
           std::abs(count.miss) / count.days < std::abs(nearest->miss) / nearest->days) &&
          is_likely_start(context, count, id))
        nearest = count;
    }
  }
  // The intended rule may share no word with the deadline, so any rule that fits lets it pass.
  const auto fits_too = [&](const Rule& rule) {
    return fits(context, count_from(context, rule, nearest->start, id));
  };
  if (!nearest || (clause_cited(context, context.time(id).sentence).empty() &&
                   std::ranges::any_of(rules, fits_too)))
    return;
  const TimeId length = nearest->rule->length;
  Diagnostic& found = findings.add(
      context.time(id).range,
      fmt::format(R"(If this is "{}" {} {}, it is {}, not {}.)", context.prose(length),
                  nearest->rule->counts_back ? "before" : "after", context.prose(nearest->start),
                  describe(nearest->due), context.prose(id)));
  make_question(found);
  found.related.push_back({context.time(length).range, "The rule."});
  found.related.push_back({context.time(nearest->start).range, "It may count from here."});
}

// Replaces the items at the replaced times, and renumbers the rest.
template <typename Item>
void replace(std::vector<Item>& items, TimeId Item::* key, Splice times, std::vector<Item> fresh) {
  const Splice ids = splice_by_key(items, times, key, fresh.size());
  for (Item& item : std::span(items).subspan(ids.old_end)) times.move(item.*key);
  ids.apply(items, std::move(fresh));
}

// The times that an edit may have changed. A rule also reads the number that opens its block, or
// the heading above it.
Splice times_changed(const CheckContext& context, const EditReach& edit) {
  constexpr std::uint32_t kLongestNumbering = 32;
  const Revision& revision = edit.revision;
  SentenceId end = revision.reworded.end;
  if (end < context.size()) {
    const PlacedSentence& first = context.sentence(revision.sentences.start);
    const PlacedSentence& last = context.sentence(back_from(revision.sentences.new_end, 1));
    if (first.offset < kLongestNumbering || first.block != last.block)
      end =
          std::max(end, sentences_of(context.analysis(), {last.paragraph, last.paragraph + 2}).end);
  }
  return revision.times.widened(context.passage().first_time(revision.reworded.start),
                                context.passage().first_time(end));
}

}  // namespace

void Deadlines::update(const CheckContext& context, const EnabledCheck& enabled,
                       const EditReach* edit) {
  const auto count = static_cast<TimeId>(context.analysis().times.size());
  const Splice times = edit ? times_changed(context, *edit) : Splice{0, 0, count};
  std::vector<Rule> rules;
  std::vector<Deadline> deadlines;
  for (TimeId id = times.start; id < times.new_end; ++id) {
    if (auto rule = rule_at(context, id)) rules.push_back(*std::move(rule));
    if (is_deadline(context, id)) deadlines.push_back({id});
  }
  const Splice changed_rules = splice_by_key(rules_, times, &Rule::length, rules.size());
  replace(rules_, &Rule::length, times, std::move(rules));
  replace(deadlines_, &Deadline::time, times, std::move(deadlines));

  BasicRange<Time> stale{times.start - std::min(times.start, kStartWindow + 1),
                         times.new_end + kStartWindow + 1};
  if (changed_rules.start < std::max(changed_rules.old_end, changed_rules.new_end)) {
    const std::size_t last = changed_rules.new_end + kMostRules;
    stale.end = std::max(stale.end, last < rules_.size() ? rules_[last].length : count);
  }
  for (auto& [time, cached] : deadlines_) {
    if (!stale.contains(time)) {
      for (CachedFinding& finding : cached) edit->move(finding.diagnostic);
      continue;
    }
    const std::span<const Rule> before(rules_.begin(),
                                       std::ranges::upper_bound(rules_, time, {}, &Rule::length));
    std::vector<Diagnostic> found;
    Findings findings(enabled.check->name, enabled.severity, found);
    if (!before.empty())
      check_deadline(context, time, before.last(std::min(before.size(), kMostRules)), findings);
    cached = to_cache(std::move(found));
  }
}

void Deadlines::collect(std::vector<CachedFinding*>& findings) {
  for (Deadline& deadline : deadlines_) {
    for (CachedFinding& finding : deadline.findings) findings.push_back(&finding);
  }
}

}  // namespace thence::checks
