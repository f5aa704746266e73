thence_library(work PUBLIC thence_checks)
