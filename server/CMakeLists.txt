foreach(folder config timeline handlers cli)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endforeach()

add_executable(thence main.cpp)
target_link_libraries(thence PRIVATE thence_cli)
set_target_properties(thence PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
