thence_library(learn PUBLIC thence_base)
