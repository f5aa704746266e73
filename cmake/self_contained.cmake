# Flags for a build that links its libraries statically. The linker drops unused code. The program
# and the Python module use the same flags, so ccache compiles each object only once.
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
