thence_library(platform PUBLIC thence_base)
