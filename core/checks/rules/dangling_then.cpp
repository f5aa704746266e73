#include "base/words.h"
#include "checks/assertion.h"
#include "checks/check_findings.h"
#include "checks/reader_confirmation.h"
#include "checks/registry.h"
#include "syntax/verbs.h"
#include "text/token_patterns.h"

namespace thence::checks {
namespace {

// How many sentences back a person will look for the time that "then" means.
constexpr SentenceId kReach = 12;

// Without a preposition such as "since", the classifier must be this sure that "then" is anaphoric.
constexpr float kSureOfClass = 0.9F;

// The kinds of thing that "then" could point to, weakest first.
enum class Candidate : std::uint8_t { kNone, kHabit, kOccasion };

Candidate candidate_of(const Parse& parse, const Clause& clause) {
  if (clause.tense == Tense::kPast || clause.tense == Tense::kFuture ||
      clause.aspect != Aspect::kNone ||
      (clause.marker &&
       is_any(parse.folded(*clause.marker), "when*|once|after|before|until|till|while|if")) ||
      is_any(parse.folded(clause.predicate),
             "plan*|hope*|expect*|intend*|due|scheduled|await*|wait*|pending|coming")) {
    return Candidate::kOccasion;
  }
  const bool state = clause.verb != clause.predicate || clause.passive ||
                     look_up_verb(parse.folded(clause.verb)).stative;
  return state ? Candidate::kNone : Candidate::kHabit;
}

// Whether the noun names a scheduled occasion: "at the annual meeting", "in the next release".
bool is_appointment(const Parse& parse, TokenId token) {
  if (parse.words[token].pos != Pos::kNoun) return false;
  return is_one_of(parse.folded(token - 1), {"next", "coming"}) ||
         (is_any(parse.folded(token),
                 "meeting|agm|election|hearing|conference|wedding|funeral|ceremony|launch|"
                 "exam|party|reunion|concert|rehearsal|interview|appointment|sitting|weekend|"
                 "holidays") &&
          reads_up_to(parse, token, "at|for|in|on|over the|our|your|their *? *?"));
}

// Whether a temporary state starts here, whose end "by then" could mean: "almost ready", "under
// review", "not yet open".
bool is_provisional(const Parse& parse, TokenId token) {
  return is_any(parse.folded(token), "underway|pending|unfinished") ||
         reads_from(parse, token, "almost|nearly ready|done|finished|complete") ||
         reads_from(parse, token, "not|n't yet|ready") ||
         reads_from(parse, token, "under review|construction|repair|development|way") ||
         reads_from(parse, token, "in progress|preparation|development") ||
         reads_from(parse, token, "on its|the way");
}

// The best antecedent among a sentence's tokens before `end`. `own` is the clause of "then" itself,
// which is skipped.
Candidate candidate_in(const CheckContext& context, SentenceId id, TokenId end,
                       std::optional<ClauseId> own) {
  const Parse& parse = context.parse(id);
  for (const TimeId time : context.times_in(id)) {
    // In "Since then, in 1984" the date is later than "then", so it is not its antecedent.
    if (context.tokens(time).start >= end && parse.folded(end - 1) == "since") continue;
    if (context.time(time).type != TimeType::kSet && context.time(time).value != "PRESENT_REF")
      return Candidate::kOccasion;
  }
  Candidate best = Candidate::kNone;
  for (TokenId token = 0; token < end; ++token) {
    const Word& word = parse.words[token];
    const std::string_view text = parse.folded(token);
    // "During the war" and "version 2" name times too.
    if (is_any(text,
               "during|after|before|until|till|when|once|era|childhood|youth|deadline|soon|shortly|"
               "upcoming|forthcoming|planned|scheduled|postponed|remember*|need") &&
        parse.folded(token + 1) != "then") {
      return Candidate::kOccasion;
    }
    const bool in_heading =
        context.sentence(id).block->kind == BlockKind::kHeading || parse.clauses.empty();
    if (word.pos == Pos::kNum &&
        (in_heading || is_any(parse.folded(token - 1), "version|release|phase|stage") ||
         text.find('.') != std::string_view::npos))
      return Candidate::kOccasion;
    // "At six" is too bare to be read as a time, but it may well be one.
    if (word.pos == Pos::kNum && is_any(parse.folded(token - 1), "at|by|around") &&
        word.relation != Relation::kNummod)
      return Candidate::kOccasion;
    if (!in_heading && (is_appointment(parse, token) || is_provisional(parse, token)))
      return Candidate::kOccasion;
    if (word.pos == Pos::kNoun && word.event == EventClass::kOccurrence && !in_heading)
      best = Candidate::kHabit;
    if (parse.is_clause_verb(token) && word.clause != own) {
      best = std::max(best, candidate_of(parse, parse.clauses[*word.clause]));
    }
  }
  return best;
}

bool is_none(const std::optional<Antecedent>& reading) {
  constexpr float kLikelyEnough = 0.25F;
  return reading && reading->kind == AntecedentKind::kNone && reading->probability >= kLikelyEnough;
}

bool is_dangling(const CheckContext& context, const Then& then) {
  const auto [id, token] = then.place;
  const Parse& parse = context.parse(id);
  // "Back then, when the mill still ran" explains itself.
  if (parse.folded(token - 1) != "since" &&
      reads_from(parse, token + 1, ",|--|(? when|in|during|before|after|at"))
    return false;
  Candidate best_candidate = candidate_in(context, id, token, parse.words[token].clause);
  for (SentenceId other = back_from(id, kReach);
       other < id && best_candidate != Candidate::kOccasion; ++other) {
    best_candidate = std::max(
        best_candidate, candidate_in(context, other, context.parse(other).size(), std::nullopt));
  }
  const bool model_finds_none = is_none(then.antecedent) || is_none(then.rival);
  return best_candidate == Candidate::kNone ||
         (best_candidate == Candidate::kHabit && model_finds_none);
}

void run(const CheckContext& context, SentenceId here, Findings& findings) {
  for (const Then& then : in_sentence(context.analysis().thens, here)) {
    const PlacedSentence& sentence = context.sentence(then.place.sentence);
    const Parse& parse = *sentence.parse;
    const TokenId at = then.place.token;
    const bool follows_preposition = is_one_of(
        parse.folded(at - 1), {"since", "until", "till", "by", "before", "back", "from", "to"});
    const bool closes =
        parse.clauses.size() == 1 && parse.folded(at + 1) == "." && parse.folded(at - 1) != ",";
    if (parse.folded(at - 1) == "to" && !is_any(parse.folded(at - 2), "prior|up")) continue;
    if (!(follows_preposition || closes) || parse.folded(at + 1) == "-" || sentence.is_quoted(at) ||
        sentence.block->kind == BlockKind::kHeading)
      continue;
    const auto dangles = [&](const Then& read) {
      return read.then_class == ThenClass::kAnaphoric &&
             (follows_preposition || read.confidence() >= kSureOfClass) &&
             is_dangling(context, read);
    };
    if (!confirmed_by_reader(context, then, dangles)) continue;
    findings.add(sentence.range(TokenRange{at - follows_preposition, at + 1}),
                 R"(Nothing before this says when "then" is. Name the time or the event.)");
  }
}

}  // namespace

const Check kDanglingThen{
    .name = "dangling-then",
    .severity = Severity::kInformation,
    .what = R"(Finds a "then" that means "at that time", with no time or event to point to.)",
    .why = "This often happens when the sentence that gave the time is cut or moved.",
    .flagged = "The archive is open to all. «Since then», visits have doubled.",
    .accepted = "The archive opened in 2019. Since then, visits have doubled.",
    .run = run,
};

}  // namespace thence::checks
