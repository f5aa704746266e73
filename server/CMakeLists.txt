add_subdirectory(platform)
add_subdirectory(config)
add_subdirectory(works)
add_subdirectory(timeline)
add_subdirectory(output)
add_subdirectory(handlers)
add_subdirectory(cli)

add_executable(thence main.cpp)
target_link_libraries(thence PRIVATE thence_cli)
set_target_properties(thence PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_subdirectory(web)
if(WIN32)
  # Zig's linker compiles resources itself.
  target_link_options(thence PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/platform/windows/thence.rc)
elseif(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT THENCE_BUNDLED)
  # The archive keeps its shared libraries in lib/thence. RPATH, unlike RUNPATH, also applies to
  # their own dependencies. The install path is used in the build tree too, because CMake would
  # otherwise pad the path with colons. Each means the current folder, so a library that lay among
  # someone's documents would be loaded.
  set_target_properties(thence PROPERTIES INSTALL_RPATH $ORIGIN/../lib/thence
                                          BUILD_WITH_INSTALL_RPATH ON)
  target_link_options(thence PRIVATE LINKER:--disable-new-dtags)
endif()
