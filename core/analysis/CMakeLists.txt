find_package(Threads REQUIRED)
thence_library(analysis PUBLIC thence_discourse PRIVATE Threads::Threads)
