#include "facts/verb_class.h"

#include <array>
#include <unordered_map>

#include "base/hash.h"
#include "base/words.h"
#include "syntax/verbs.h"

namespace thence {
namespace {

// Base forms. A verb that needs the word after it is joined to that by "+".
constexpr auto kClasses = std::to_array<std::string_view>({
    "birth",
    "die perish succumb drown pass+away commit+suicide",
    "kill murder assassinate execute behead guillotine slay martyr",
    "bury inter entomb cremate funeral burial lay+to",
    "appoint elect hire ordain crown marry arrest imprison send educate",
    "found establish incorporate form foundation",
    "disband dissolve demolish scrap",
    "open launch build complete release inaugurate publish introduce create",
    "begin start commence open break+out set+out take+effect issue",
    "end finish expire terminate close conclude complete cease mature call+off",
    "last run take span continue go+on cover stretch",
    "take+place occur happen hold come fall",
    "celebrate mark commemorate observe",
    "set date backdate schedule",
    "arrive come land get+in get+back come+ashore",
    "begin start continue manage help go+on come live force",
});

struct Frame {
  Succession succession;
  std::string_view first;
  std::string_view second;
};

constexpr auto kFrames = std::to_array<Frame>({
    {Succession::kSpan,
     "begin start commence open launch introduce break+out set+out take+effect issue",
     "end finish expire terminate close conclude complete cease stop discontinue mature lift "
     "resolve call+off"},
    {Succession::kSpan,
     "join enter hire appoint elect become take+office enrol enroll enlist admit",
     "leave retire resign step+down graduate discharge dismiss"},
    {Succession::kSpan, "arrive move come check+in", "leave depart check+out"},
    {Succession::kSpan, "leave depart sail set+out set+off take+off get+away",
     "arrive land return dock reach come+home come+back come+ashore get+in"},
    {Succession::kSpan, "arrest capture abduct kidnap imprison jail", "release free escape"},
    {Succession::kSpan, "marry", "divorce separate"},
    {Succession::kSpan, "found form establish", "dissolve disband close abolish liquidate"},
    {Succession::kStage, "build construct erect complete",
     "demolish raze destroy rebuild renovate restore enlarge extend collapse"},
    {Succession::kStage, "destroy demolish burn fall collapse", "rebuild reconstruct"},
    {Succession::kStage, "close shut", "reopen"},
    {Succession::kStage, "launch commission", "sink scrap wreck decommission discontinue"},
    {Succession::kStage, "found establish form", "rename"},
    {Succession::kStage, "pass enact adopt sign", "repeal amend ratify"},
    {Succession::kStage, "file submit", "grant approve accept reject"},
    {Succession::kStage, "arrest charge", "convict acquit sentence"},
    {Succession::kStage, "write compose record film", "publish premiere release"},
});

// A bit for each class, and for each side of each frame.
using Memberships = std::uint64_t;
static_assert(kClasses.size() + 2 * kFrames.size() <= 64);

constexpr Memberships frame_bit(std::size_t frame, bool second) {
  return Memberships{1} << (kClasses.size() + 2 * frame + second);
}

// The bits of the first or the second side of all the kSpan frames.
constexpr Memberships span_bits(bool second) {
  Memberships bits = 0;
  for (std::size_t n = 0; n < kFrames.size(); ++n) {
    if (kFrames[n].succession == Succession::kSpan) bits |= frame_bit(n, second);
  }
  return bits;
}

std::unordered_map<std::uint32_t, Memberships> index_verbs() {
  std::unordered_map<std::uint32_t, Memberships> index;
  const auto add = [&](std::string_view verbs, Memberships bit) {
    while (!verbs.empty()) index[hash_text(take_until(verbs, ' '))] |= bit;
  };
  for (std::size_t n = 0; n < kClasses.size(); ++n) add(kClasses[n], Memberships{1} << n);
  for (std::size_t n = 0; n < kFrames.size(); ++n) {
    add(kFrames[n].first, frame_bit(n, false));
    add(kFrames[n].second, frame_bit(n, true));
  }
  return index;
}

}  // namespace

Memberships classes_of(const Parse& parse, TokenId word, std::uint32_t lemma) {
  static const auto index = index_verbs();

  // "Bear" has other senses in every other form.
  if (parse.folded(word) == "born") return 1 << static_cast<int>(VerbClass::kBirth);
  const auto phrasal = [&](std::uint32_t verb, TokenId particle) {
    return index.find(hash_text(parse.folded(particle), hash_text("+", verb)));
  };
  auto found = parse.folded(word - 1) == "-" ? phrasal(hash_text(parse.folded(word - 2)), word)
                                             : phrasal(lemma, word + 1);
  if (found == index.end() && parse.folded(word + 1) == "-") found = phrasal(lemma, word + 2);
  if (found == index.end()) found = index.find(lemma);
  return found == index.end() ? 0 : found->second;
}

bool is_state(const Parse& parse, const Clause& clause) {
  return clause.verb != clause.predicate || look_up_verb(parse.folded(clause.verb)).stative;
}

Memberships distinctive_classes(const Occurrence& occurrence) {
  constexpr auto bit = [](VerbClass each) { return Memberships{1} << static_cast<int>(each); };
  constexpr Memberships kDistinctive = bit(VerbClass::kDeath) | bit(VerbClass::kBurial) |
                                       bit(VerbClass::kFounding) | bit(VerbClass::kBeginning) |
                                       bit(VerbClass::kEnding) | bit(VerbClass::kArrival);
  return occurrence.classes & (kDistinctive | span_bits(false) | span_bits(true));
}

bool opens_state(const Occurrence& occurrence) {
  return (occurrence.classes & span_bits(false)) != 0;
}

Succession succession_of(const Occurrence& first, const Occurrence& second) {
  const Memberships opens = first.classes;
  const Memberships closes = opens == 0 ? 0 : second.classes;
  for (std::size_t n = 0; n < kFrames.size() && closes != 0; ++n) {
    if ((opens & frame_bit(n, false)) != 0 && (closes & frame_bit(n, true)) != 0)
      return kFrames[n].succession;
  }
  return Succession::kNone;
}

}  // namespace thence
