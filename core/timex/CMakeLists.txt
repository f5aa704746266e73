thence_library(timex PUBLIC thence_time thence_syntax)
