// Rules for vague references to the present, the past and the future: "now", "recently", "soon".
#include "timex/rules/build.h"

namespace thence::grammar {
namespace {

template <Form kForm, Doubt kDoubt>
Meaning reference(const RuleMatch&) {
  return with(kDoubt, vague(kForm));
}

constexpr Rule kRules[] = {
    {kDate, "right? now|nowadays|currently", reference<Form::kPresent, Doubt::kSlight>,
     "now = PRESENT_REF"},
    {kDate, "current|presently|present", reference<Form::kPresent, Doubt::kGrave>,
     "current = PRESENT_REF"},
    {kDate, "present",
     [](const RuleMatch& m) {
       return ONLY_IF(is_one_of(m.before().text, {"-", "to"}) && m.before(2).is_digits() &&
                          m.before(2).text.size() == 4 &&
                          (m.before().text == "-" || !m.after().is_word()),
                      vague(Form::kPresent));
     },
     "2015–present = 2015 PRESENT_REF"},
    {kDate, "these days", reference<Form::kPresent, Doubt::kSlight>, "these days = PRESENT_REF"},
    {kDate, "the? present|modern|current -? day|time|times",
     reference<Form::kPresent, Doubt::kSlight>, "the present day = PRESENT_REF"},
    {kDate, "the time being", reference<Form::kPresent, Doubt::kNone>,
     "the time being = PRESENT_REF"},
    {kDate, "the|this moment|present|time",
     [](const RuleMatch& m) {
       return ONLY_IF(
           (m.word(1) != "time" || m.word(0) == "this") &&
               is_one_of(m.before().text, {"at", "for", "to", "until"}) &&
               !is_one_of(m.after().text, {"of", "when", "that", "it", "he", "she", "they"}),
           with(m.word(1) == "time" ? Doubt::kGrave : Doubt::kNone, vague(Form::kPresent)));
     },
     "at the moment = PRESENT_REF"},
    {kDate, "more|most? recently|lately", reference<Form::kPast, Doubt::kSlight>,
     "recently = PAST_REF"},
    {kDate, "recent|previously|formerly", reference<Form::kPast, Doubt::kGrave>,
     "recent = PAST_REF"},
    {kDate, "the recent|distant? past",
     [](const RuleMatch& m) {
       return ONLY_IF(!precedes_noun(m) && m.parse.words[m.after().token].pos != Pos::kNum,
                      with(Doubt::kGrave, vague(Form::kPast)));
     },
     "the past = PAST_REF"},
    {kDate, "long ago", reference<Form::kPast, Doubt::kSlight>, "long ago = PAST_REF"},
    {kDate, "a|some long|short|little|good? time|while|moment ago|back",
     reference<Form::kPast, Doubt::kSlight>, "a while ago = PAST_REF"},
    {kDate, "the other day|night|week", reference<Form::kPast, Doubt::kSlight>,
     "the other day = PAST_REF"},
    {kDate, "recent times", reference<Form::kPast, Doubt::kNone>, "recent times = PAST_REF"},
    {kDate, "a later|future date", reference<Form::kFuture, Doubt::kNone>,
     "a later date = FUTURE_REF"},
    {kDate, "the near|short|medium|long|longer term|run", reference<Form::kFuture, Doubt::kGrave>,
     "the near term = FUTURE_REF"},
    {kDate, "date",
     [](const RuleMatch& m) {
       return ONLY_IF(m.before().text == "to" && m.before(2).text != "up" &&
                          m.parse.words[m.atom(0).token].pos != Pos::kVerb && !m.atom(0).attached &&
                          !m.after().is_digits(),
                      with(Doubt::kSlight, vague(Form::kPresent)));
     },
     "to date = PRESENT_REF"},
    {kDate, "the near|foreseeable|immediate|distant? future",
     reference<Form::kFuture, Doubt::kSlight>, "the near future = FUTURE_REF"},
    {kDate, "future|soon|someday", reference<Form::kFuture, Doubt::kGrave>, "soon = FUTURE_REF"},
    {kDate, "some day", reference<Form::kFuture, Doubt::kGrave>, "some day = FUTURE_REF"},
};

}  // namespace

std::span<const Rule> vague_rules() { return kRules; }

}  // namespace thence::grammar
