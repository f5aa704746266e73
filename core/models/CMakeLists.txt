thence_library(models PUBLIC thence_learn)

# ccache does not look into the files that the assembler includes, so their hashes go on the
# command line.
file(GLOB weights CONFIGURE_DEPENDS *.weights)
set(hashes "")
foreach(file ${weights})
  file(SHA1 ${file} hash)
  string(APPEND hashes ${hash})
endforeach()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${weights})
target_compile_definitions(thence_models PRIVATE
                           THENCE_MODELS="${CMAKE_CURRENT_SOURCE_DIR}" THENCE_MODELS_HASH=${hashes})
