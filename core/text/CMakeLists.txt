thence_library(text PUBLIC thence_base PRIVATE ICU::uc)
