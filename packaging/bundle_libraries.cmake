# Copies the shared libraries, with their licences, into the archive, so that it needs only the C
# and C++ runtimes of the system where it is unpacked. The .deb depends on their packages instead.
if(NOT CPACK_GENERATOR STREQUAL TGZ)
  return()
endif()

set(root ${CPACK_TEMPORARY_INSTALL_DIRECTORY})
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${root}/bin/thence RESOLVED_DEPENDENCIES_VAR libraries
     PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.so")
file(MAKE_DIRECTORY ${root}/lib/thence ${root}/share/doc/thence/licences)
foreach(library ${libraries})
  get_filename_component(name ${library} NAME)
  file(REAL_PATH ${library} real)
  file(COPY_FILE ${real} ${root}/lib/thence/${name})

  get_filename_component(real_name ${real} NAME)
  execute_process(COMMAND dpkg-query --search */${real_name} OUTPUT_VARIABLE owner ERROR_QUIET)
  string(REGEX MATCH "^[^:]+" package "${owner}")
  if(EXISTS /usr/share/doc/${package}/copyright)
    file(COPY_FILE /usr/share/doc/${package}/copyright ${root}/share/doc/thence/licences/${package})
  else()
    message(WARNING "Found no licence for ${name}: add it to the archive before you publish it.")
  endif()
endforeach()
