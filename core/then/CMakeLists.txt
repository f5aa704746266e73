thence_library(then PUBLIC thence_timex thence_reader)
