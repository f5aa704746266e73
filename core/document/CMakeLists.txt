find_package(Threads REQUIRED)
thence_library(document PUBLIC thence_papers PRIVATE Threads::Threads)
