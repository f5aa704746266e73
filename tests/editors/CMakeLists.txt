foreach(suite emacs helix neovim page playground schema vscode vscode-wasm)
  add_test(NAME editors.${suite}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${suite} $<TARGET_FILE:thence>)
  set_tests_properties(editors.${suite} PROPERTIES LABELS editors SKIP_RETURN_CODE 77 TIMEOUT 900)
endforeach()
