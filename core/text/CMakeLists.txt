find_package(ICU REQUIRED COMPONENTS uc)
thence_library(text PUBLIC thence_base PRIVATE ICU::uc)
