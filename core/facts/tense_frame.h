// The grammar around a date: which verb gives it a tense, and how closely it is attached to that
// verb. One arc of the parse is too unreliable to base a finding on, so the word order must agree.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "timex/time_expression.h"

namespace thence {

struct TenseFrame {
  enum class Form : std::uint8_t {
    kNone,         // "The worst since the storm in 1987", "would open", "started to open".
    kPast,         // "Opened", "has opened".
    kParticiple,   // "Posted", "expected": with no auxiliary, it may look either way.
    kPresent,      // "Opens", "is due", "is scheduled", an imperative.
    kModal,        // "May open", "must open".
    kProspective,  // "Is due to open", "plans to open".
    kFuture,       // "Will open", "will start to open".
  };

  // How closely the date is attached to the verb, closest first.
  enum class Attachment : std::uint8_t {
    kAdjacent,  // Nothing between the two could take the date instead.
    kPhrase,    // An object or the like could: "will open the bridge in 2019".
    kLoose,     // The date may just as well belong to a noun, a comparison or an aside.
  };

  Form form = Form::kNone;
  Attachment attachment = Attachment::kLoose;
  TokenId cue = 0;  // The word that carries the tense, or else the one that the date modifies.
  std::string_view preposition;
  // The date follows a bare object that is not an event, and so can only belong to the verb.
  bool after_plain_object = false;
  std::optional<ClauseId> clause;  // The clause of the verb that it dates.
};

// Nothing where the date does not say when: "the 2019 figures", "higher than 2019". Of a range or a
// list, only the last date has a frame.
std::optional<TenseFrame> tense_frame(const Parse&, std::span<const TimeExpression>,
                                      std::uint32_t time);

}  // namespace thence
