thence_library(discourse PUBLIC thence_then)
