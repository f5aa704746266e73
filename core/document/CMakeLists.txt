thence_library(document PUBLIC thence_papers thence_chronology PRIVATE Threads::Threads)
