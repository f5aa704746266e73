find_package(ICU REQUIRED COMPONENTS uc)
thence_library(output PUBLIC thence_ide PRIVATE thence_timeline ICU::uc)
