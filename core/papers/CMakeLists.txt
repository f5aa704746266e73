thence_library(papers PUBLIC thence_discourse)
