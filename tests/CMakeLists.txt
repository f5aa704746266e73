find_package(GTest REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
include(GoogleTest)

set(THENCE_SHARED ${PROJECT_SOURCE_DIR}/../shared CACHE PATH
    "The corpora and scoring tools. Tests that need them are skipped where they are missing.")

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt unit/*/CMakeLists.txt)
foreach(suite ${suites})
  get_filename_component(folder ${suite} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
