thence_library(checks PUBLIC thence_document PRIVATE ICU::uc)
