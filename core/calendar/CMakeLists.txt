find_package(Threads REQUIRED)
find_package(date REQUIRED)
thence_library(calendar PUBLIC thence_base PRIVATE date::date date::date-tz)
