find_package(date REQUIRED)
thence_library(time PUBLIC thence_base PRIVATE date::date)
