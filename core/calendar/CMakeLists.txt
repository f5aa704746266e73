find_package(date REQUIRED)
# Abseil's copy of cctz. That of Debian's libcctz-dev, 2.3, misreads slim files such as Lisbon's.
find_package(absl REQUIRED)
thence_library(calendar PUBLIC thence_base PRIVATE date::date absl::time)
