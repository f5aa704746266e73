find_package(ICU REQUIRED COMPONENTS uc)
thence_library(output PUBLIC thence_checks PRIVATE thence_ide thence_timeline ICU::uc)
