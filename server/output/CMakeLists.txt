thence_library(output PUBLIC thence_ide PRIVATE thence_protocol thence_timeline ICU::uc)
