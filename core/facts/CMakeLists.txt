thence_library(facts PUBLIC thence_timex)
