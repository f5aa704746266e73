thence_library(markup PUBLIC thence_base)
