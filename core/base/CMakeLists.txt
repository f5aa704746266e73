find_package(fmt REQUIRED)
thence_library(base PUBLIC fmt::fmt)
