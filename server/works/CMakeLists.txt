thence_library(works PUBLIC thence_config thence_work)
