// Reads dates of birth and death in wikitext, from date templates and from the fields of an
// infobox.
#pragma once

#include "markup/prose_builder.h"

namespace thence {

// Reads `{{birth date|1950|5|1}}` or `{{circa|1200}}` as what it prints. For any other template it
// reads nothing, and returns false.
bool read_date_template(ProseBuilder&, Range whole);

// Reads `birth_date = …` and `death_date = …` as the lines of a record: "Born: 1 May 1950". Returns
// false if the template gives neither.
bool read_life_fields(ProseBuilder&, Range whole);

}  // namespace thence
