find_package(Threads REQUIRED)
thence_library(document PUBLIC thence_papers thence_chronology PRIVATE Threads::Threads)
