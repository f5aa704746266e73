// Builds the edits that add and remove `thence-…` comments. It knows no markup. Instead it tries a
// few places, and takes the first at which the format's reader finds the comment and the same prose
// as before.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "checks/diagnostic.h"
#include "document/analysis.h"

namespace thence::ide {

// Suppresses only this finding. `all` holds the document's others, which must stay.
std::optional<Edit> ignore_finding(const Analysis&, const Diagnostic&,
                                   std::span<const Diagnostic> all = {});

// For the whole document.
std::optional<Edit> switch_check_off(const Analysis&, std::string_view code);

// Changes the comment that gives the date, if there is one.
std::optional<Edit> set_document_date(const Analysis&, const CalendarTime&);
// Nothing if no comment gives a date.
std::optional<Edit> remove_document_date(const Analysis&);

}  // namespace thence::ide
