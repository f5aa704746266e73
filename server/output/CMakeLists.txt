thence_library(output PUBLIC thence_ide PRIVATE thence_timeline ICU::uc)
