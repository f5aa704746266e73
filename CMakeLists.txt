cmake_minimum_required(VERSION 3.22)
project(thence VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "A language server and command-line tool for time in English prose")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
option(THENCE_BUNDLED "Compile the libraries into the program, in place of the system's" OFF)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  if(SKBUILD)
    # pip may build in a new copy each time. With paths made relative, one serves the next.
    list(PREPEND CCACHE ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR})
  endif()
  set(CMAKE_C_COMPILER_LAUNCHER ${CCACHE})
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

# A fused multiply-add rounds differently, and results must not depend on the processor.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off)

include(cmake/sanitizers.cmake)
include(cmake/targets.cmake)
include(CTest)

if(EMSCRIPTEN)
  add_library(Threads::Threads INTERFACE IMPORTED)
else()
  find_package(Threads REQUIRED)
endif()
if(THENCE_BUNDLED)
  include(cmake/self_contained.cmake)
  add_subdirectory(cmake/bundled)
else()
  include(cmake/system_libraries.cmake)
endif()

# Data flows down this list: a folder links only to those above it.
foreach(folder base calendar markup text learn models reader syntax timex facts then discourse
               papers entities chronology document checks work ide)
  add_subdirectory(core/${folder})
endforeach()
add_subdirectory(protocol)
add_subdirectory(server)
add_subdirectory(python)
if(NOT THENCE_BUNDLED)
  add_subdirectory(packaging)
endif()

if(BUILD_TESTING)
  add_subdirectory(core/train/examples)
  add_subdirectory(tests)
endif()
