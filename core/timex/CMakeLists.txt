thence_library(timex PUBLIC thence_calendar thence_syntax PRIVATE ICU::uc)
