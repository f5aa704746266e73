thence_library(base PUBLIC fmt::fmt)
