# The program as a WebAssembly module, which cli.ts and worker.ts run. Other builds only list these
# sources, for the linter.
thence_library(web PRIVATE thence_handlers thence_models thence_protocol ICU::uc)
set_target_properties(thence_web PROPERTIES EXCLUDE_FROM_ALL ON)
if(NOT EMSCRIPTEN)
  return()
endif()

# See side_files.cpp.
configure_file(${PROJECT_SOURCE_DIR}/core/models/adapter.weights ${PROJECT_BINARY_DIR} COPYONLY)
file(GLOB icu_data ${THENCE_SOURCES}/icu/source/data/in/icudt*l.dat)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
execute_process(COMMAND ${Python3_EXECUTABLE} -B ${PROJECT_SOURCE_DIR}/cmake/bundled/cut_icu_data.py
                        ${icu_data} ${PROJECT_BINARY_DIR}/charsets.dat ON
                COMMAND_ERROR_IS_FATAL ANY)

set(imports ${CMAKE_CURRENT_SOURCE_DIR}/imports.js)
target_sources(thence PRIVATE $<TARGET_OBJECTS:thence_web>)
set_target_properties(thence PROPERTIES SUFFIX .mjs LINK_DEPENDS ${imports})
target_link_options(thence PRIVATE
  -Wno-version-check -lnodefs.js -lnoderawfs.js --js-library=${imports}
  -sENVIRONMENT=node,worker -sINVOKE_RUN=0 -sDYNAMIC_EXECUTION=0
  -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB
  -sEXPORTED_FUNCTIONS=_main,_malloc,_free,_thence_receive,_thence_client_gone,_thence_timer
  -sEXPORTED_RUNTIME_METHODS=callMain,ENV,FS,HEAPU8)

# Most of the time to compile a file would go to reading libc++.
set(standard algorithm array charconv chrono cmath cstdint deque filesystem functional map memory
             mutex numeric optional ranges set span string string_view unordered_map utility vector)
list(TRANSFORM standard REPLACE .+ <\\0>)
file(GENERATE OUTPUT empty.cpp CONTENT "")
add_library(standard_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
target_precompile_headers(standard_headers PRIVATE ${standard})
target_compile_options(standard_headers PRIVATE "SHELL:-Xclang -fno-pch-timestamp")
file(GLOB libraries RELATIVE ${PROJECT_BINARY_DIR}/include ${PROJECT_BINARY_DIR}/include/*)
foreach(library ${libraries})
  target_precompile_headers(thence_${library} REUSE_FROM standard_headers)
endforeach()
