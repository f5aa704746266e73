thence_library(cli PUBLIC thence_works
               PRIVATE thence_handlers thence_output CLI11::CLI11 Threads::Threads)
set_source_files_properties(usage.cpp PROPERTIES COMPILE_DEFINITIONS
                            THENCE_VERSION="${PROJECT_VERSION}")
# The arguments are parsed once, and optimising CLI11 doubles the time to build it.
set_source_files_properties(options.cpp PROPERTIES COMPILE_OPTIONS -O1)
