thence_library(support PUBLIC thence_document)
