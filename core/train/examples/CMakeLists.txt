# Shows training and the tests what the analysis sees. It is not installed.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(thence-examples ${sources})
set_target_properties(thence-examples PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(thence-examples PRIVATE thence_config nlohmann_json::nlohmann_json)
