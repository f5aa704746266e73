# Each system has a folder, whose sources define what the headers here declare.
if(WIN32)
  set(others /posix/)
elseif(EMSCRIPTEN)
  set(others "/windows/|/connection\\.cpp$")
else()
  set(others /windows/)
endif()
thence_library(platform PUBLIC thence_base PRIVATE thence_protocol asio Threads::Threads
               EXCEPT ${others})
if(WIN32)
  target_compile_definitions(thence_platform PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN)
  target_link_libraries(thence_platform PRIVATE ws2_32 mswsock)
endif()
