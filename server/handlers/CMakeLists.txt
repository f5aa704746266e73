thence_library(handlers PRIVATE thence_works thence_ide thence_protocol thence_timeline
                                Threads::Threads)
set_source_files_properties(capabilities.cpp PROPERTIES
                            COMPILE_DEFINITIONS THENCE_VERSION="${PROJECT_VERSION}")
