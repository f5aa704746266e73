find_package(ICU REQUIRED COMPONENTS uc)
thence_library(checks PUBLIC thence_document PRIVATE ICU::uc)
