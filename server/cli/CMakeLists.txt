find_package(CLI11 REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(Threads REQUIRED)
thence_library(cli PUBLIC thence_config
               PRIVATE thence_handlers thence_ide thence_timeline CLI11::CLI11 ICU::uc
                       Threads::Threads)
set_source_files_properties(usage.cpp PROPERTIES COMPILE_DEFINITIONS
                            THENCE_VERSION="${PROJECT_VERSION}")
# The arguments are parsed once, and optimising CLI11 doubles the time to build it.
set_source_files_properties(options.cpp PROPERTIES COMPILE_OPTIONS -O1)
