thence_library(support PUBLIC thence_analysis)
