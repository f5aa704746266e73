find_package(ICU REQUIRED COMPONENTS uc)
thence_library(timex PUBLIC thence_calendar thence_syntax PRIVATE ICU::uc)
