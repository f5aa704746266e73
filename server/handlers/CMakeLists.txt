if(EMSCRIPTEN)
  set(replaced EXCEPT "/background\\.cpp$")  # By that of server/web.
endif()
thence_library(handlers PRIVATE thence_works thence_ide thence_protocol thence_timeline
                                thence_output Threads::Threads ${replaced})
set_source_files_properties(capabilities.cpp PROPERTIES
                            COMPILE_DEFINITIONS THENCE_VERSION="${PROJECT_VERSION}")
