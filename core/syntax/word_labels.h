// The labels that the encoder gives a word, in the order of core/train/labels.py.
#pragma once

#include <cstdint>
#include <string_view>

namespace thence {

// clang-format off
// Universal Dependencies' parts of speech.
enum class Pos : std::uint8_t {
  kAdj, kAdp, kAdv, kAux, kCconj, kDet, kIntj, kNoun, kNum, kPart, kPron, kPropn, kPunct, kSconj,
  kSym, kVerb, kX,
};

// The Penn Treebank's tags, where they say more than the part of speech.
enum class Penn : std::uint8_t {
  kOther, kVb, kVbd, kVbg, kVbn, kVbp, kVbz, kMd, kTo, kJjr, kJjs, kRbr, kRbs, kNns, kNnps, kPos,
  kPrpPossessive, kWdt, kWp, kWrb, kEx, kRp,
};

// Universal Dependencies' relations. "Unmarked" means a nominal with no preposition: "left Monday".
enum class Relation : std::uint8_t {
  kDep, kRoot, kAcl, kAclRelcl, kAdvcl, kAdvmod, kAmod, kAppos, kAux, kAuxPass, kCase, kCc, kCcomp,
  kCompound, kCompoundPrt, kConj, kCop, kCsubj, kDet, kDiscourse, kExpl, kFixed, kFlat, kIobj,
  kMark, kNmod, kNmodPoss, kNmodUnmarked, kNsubj, kNsubjPass, kNummod, kObj, kObl, kOblUnmarked,
  kParataxis, kPunct, kVocative, kXcomp,
};

// Where a word stands in a TIMEX3 expression.
enum class TimeTag : std::uint8_t {
  kOutside, kBeginDate, kInDate, kBeginTime, kInTime, kBeginDuration, kInDuration, kBeginSet,
  kInSet,
};

// TimeML's classes of event.
enum class EventClass : std::uint8_t {
  kNone, kOccurrence, kState, kReporting, kPerception, kAspectual, kIAction, kIState,
};
// clang-format on

// In lower case, as in "i_action". Empty for kNone.
std::string_view name(EventClass);

}  // namespace thence
