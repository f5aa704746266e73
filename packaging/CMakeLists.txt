# `cmake --install`, and the packages that CPack makes from what it installs.
include(GNUInstallDirs)

install(TARGETS thence)
install(FILES ../README.md ../core/models/CARD.md TYPE DOC OPTIONAL)
install(FILES ../LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY ../docs ../examples TYPE DOC)
install(FILES ../thence.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/thence)

# Installs what the program itself writes when it is given these arguments.
function(install_output destination file)
  set(path ${CMAKE_CURRENT_BINARY_DIR}/${file})
  install(CODE "execute_process(COMMAND \"$<TARGET_FILE:thence>\" ${ARGN} OUTPUT_FILE \"${path}\"
                                COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES ${path} DESTINATION ${destination})
endfunction()
install_output(${CMAKE_INSTALL_MANDIR}/man1 thence.1 man)
install_output(${CMAKE_INSTALL_DATADIR}/bash-completion/completions thence "completions bash")
install_output(${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions _thence "completions zsh")
install_output(${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d thence.fish "completions fish")

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME thence-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The thence project")
set(CPACK_PACKAGE_DESCRIPTION
    "It says what each \"then\" means and when each clause stands, and finds dates that
contradict one another.")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/bundle_libraries.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION text)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS tzdata)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
