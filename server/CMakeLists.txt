add_subdirectory(config)
add_subdirectory(timeline)
add_subdirectory(handlers)
add_subdirectory(cli)

add_executable(thence main.cpp)
target_link_libraries(thence PRIVATE thence_cli)
set_target_properties(thence PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # The archive keeps its libraries there. The old kind of tag serves those that they need, too.
  set_target_properties(thence PROPERTIES INSTALL_RPATH $ORIGIN/../lib/thence)
  target_link_options(thence PRIVATE LINKER:--disable-new-dtags)
endif()
