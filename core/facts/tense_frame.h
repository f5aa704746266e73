// What grammar says of a date: which verb gives it a tense, and how firmly the two are tied. One
// arc of the parse is too little to accuse a writer on, so the order of the words must agree.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "timex/time_expression.h"

namespace thence {

struct TenseFrame {
  enum class Form : std::uint8_t {
    kNone,         // "The worst since the storm in 1987", "would open", "had hoped to open".
    kPast,         // "Opened", "has opened", "started to open".
    kParticiple,   // "Posted", "expected": with no auxiliary, it may look either way.
    kPresent,      // "Opens", "is due", "is scheduled", an imperative.
    kModal,        // "May open", "must open".
    kProspective,  // "Is due to open", "plans to open".
    kFuture,       // "Will open", "will start to open".
  };

  // Firmest first.
  enum class Tie : std::uint8_t {
    kAdjacent,  // Nothing stands between that could have the date instead.
    kPhrase,    // An object or the like does: "will open the bridge in 2019".
    kLoose,     // The date may as well be that of a noun, a comparison or an aside.
  };

  Form form = Form::kNone;
  Tie tie = Tie::kLoose;
  TokenId cue = 0;  // The word that carries the tense, or else the one that the date modifies.
  std::string_view preposition;
  // The date follows a bare object that is no happening, and so can only be the verb's.
  bool after_plain_object = false;
  std::optional<ClauseId> clause;  // That of the verb which it dates.
};

// Nothing where the date does not say when: "the 2019 figures", "higher than 2019". Of a range or a
// list, only the last date has a frame.
std::optional<TenseFrame> tense_frame(const Parse&, std::span<const TimeExpression>,
                                      std::uint32_t time);

}  // namespace thence
