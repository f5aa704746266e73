thence_library(models PUBLIC thence_learn)
