// Finds the document's date, from the strongest source that gives one.
#pragma once

#include "document/document.h"

namespace thence {

DocumentDate find_date(const Prose&, const AnalysisOptions&);

}  // namespace thence
