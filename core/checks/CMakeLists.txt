thence_library(checks PUBLIC thence_analysis)
