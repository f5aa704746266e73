# The page carries D3 inside it, so that it works offline.
set(view ${CMAKE_CURRENT_SOURCE_DIR}/view)
file(READ ${THENCE_D3} d3)
file(READ ${THENCE_D3_LICENCE} d3_licence)
file(READ ${view}/colours.css colours)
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
             ${view}/colours.css ${view}/timeline.css ${view}/timeline.html ${scripts})

thence_library(timeline PUBLIC thence_checks nlohmann_json::nlohmann_json
               PRIVATE thence_ide thence_protocol)
target_include_directories(thence_timeline PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
