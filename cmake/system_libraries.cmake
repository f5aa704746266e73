# The libraries as the system has them. cmake/bundled makes targets of the same names.
find_package(absl REQUIRED)
find_package(CLI11 REQUIRED)
find_package(date REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(nlohmann_json 3.10 REQUIRED)

find_package(PkgConfig REQUIRED)
function(thence_package target)
  pkg_check_modules(${target} REQUIRED IMPORTED_TARGET ${ARGN})
  add_library(${target} ALIAS PkgConfig::${target})
endfunction()
thence_package(md4c md4c md4c-html)
thence_package(pugixml pugixml)
thence_package(toml tomlplusplus)
thence_package(yaml yaml-cpp)
thence_package(zip libzip)

find_path(ASIO_INCLUDE_DIR asio.hpp REQUIRED)
add_library(asio INTERFACE)
target_include_directories(asio SYSTEM INTERFACE ${ASIO_INCLUDE_DIR})

find_path(THENCE_ZONEINFO zone.tab PATHS /usr/share/zoneinfo REQUIRED NO_DEFAULT_PATH
          DOC "The tz database that the program will carry")
find_file(THENCE_D3 d3.min.js PATHS /usr/share/nodejs/d3/dist NO_DEFAULT_PATH
          DOC "dist/d3.min.js of D3 version 5")
find_file(THENCE_D3_LICENCE copyright PATHS /usr/share/doc/node-d3 NO_DEFAULT_PATH
          DOC "The licence of D3")
if(NOT THENCE_D3 OR NOT THENCE_D3_LICENCE)
  message(FATAL_ERROR "The timeline needs D3 version 5: install the package node-d3, "
                      "or set THENCE_D3 and THENCE_D3_LICENCE.")
endif()
