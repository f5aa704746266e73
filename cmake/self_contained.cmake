# Flags for a build that holds its libraries. The linker drops what is not used, and the same
# objects serve the program and the Python module, so that ccache need compile them only once.
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
if(APPLE)
  add_link_options(LINKER:-dead_strip)
elseif(CMAKE_SYSTEM_NAME STREQUAL Linux)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  add_compile_options(-ffunction-sections -fdata-sections)
  add_link_options(LINKER:--gc-sections)
endif()
