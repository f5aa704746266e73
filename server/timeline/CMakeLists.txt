find_package(nlohmann_json REQUIRED)

# The page carries D3 inside it, so that it works offline. D3 comes from the system's package.
find_file(THENCE_D3 d3.min.js PATHS /usr/share/nodejs/d3/dist NO_DEFAULT_PATH
          DOC "dist/d3.min.js of D3 version 5")
find_file(THENCE_D3_LICENCE copyright PATHS /usr/share/doc/node-d3 NO_DEFAULT_PATH
          DOC "The licence of D3")
if(NOT THENCE_D3 OR NOT THENCE_D3_LICENCE)
  message(FATAL_ERROR "The timeline needs D3 version 5: install the package node-d3, "
                      "or set THENCE_D3 and THENCE_D3_LICENCE.")
endif()

set(view ${CMAKE_CURRENT_SOURCE_DIR}/view)
file(READ ${THENCE_D3} d3)
file(READ ${THENCE_D3_LICENCE} d3_licence)
file(READ ${view}/timeline.css style)
set(scripts model.js chart.js list.js details.js timeline.js)
list(TRANSFORM scripts PREPEND ${view}/)
set(script "")
foreach(path IN LISTS scripts)
  file(READ ${path} part)
  string(APPEND script "${part}")
endforeach()
file(READ ${view}/timeline.html page)
string(CONFIGURE "${page}" page @ONLY)
configure_file(page_template.inc.in page_template.inc @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
             ${view}/timeline.css ${view}/timeline.html ${scripts})

thence_library(timeline PUBLIC thence_checks nlohmann_json::nlohmann_json
               PRIVATE thence_ide thence_protocol)
target_include_directories(thence_timeline PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
