thence_library(ide PUBLIC thence_checks)
