# The parts of each library that thence uses, compiled from source with the toolchain and flags of
# this build, for programs that need nothing installed. The targets have the names of those in
# system_libraries.cmake.
if(DEFINED ENV{THENCE_TOOLS})
  set(tools $ENV{THENCE_TOOLS})
elseif(DEFINED ENV{XDG_CACHE_HOME})
  set(tools $ENV{XDG_CACHE_HOME}/thence)
else()
  set(tools $ENV{HOME}/.cache/thence)
endif()
set(THENCE_SOURCES ${tools}/sources CACHE PATH "Where the sources of the libraries are kept")
option(THENCE_EAST_ASIAN_CHARSETS "Read mail in Chinese, Japanese and Korean charsets" ON)
thence_generate(fetch_sources.py ${THENCE_SOURCES})
set(from ${THENCE_SOURCES})

add_compile_options(-w)

# bundled_library(NAME INCLUDE folder [ALIAS name] [SOURCES glob...] [EXCEPT regex])
function(bundled_library name)
  cmake_parse_arguments(ARG "" "INCLUDE;ALIAS;EXCEPT" SOURCES ${ARGN})
  if(ARG_SOURCES)
    list(TRANSFORM ARG_SOURCES PREPEND ${from}/)
    file(GLOB sources ${ARG_SOURCES})
    if(ARG_EXCEPT)
      list(FILTER sources EXCLUDE REGEX ${ARG_EXCEPT})
    endif()
    add_library(${name} STATIC ${sources})
    target_include_directories(${name} SYSTEM PUBLIC ${from}/${ARG_INCLUDE})
  else()
    add_library(${name} INTERFACE)
    target_include_directories(${name} SYSTEM INTERFACE ${from}/${ARG_INCLUDE})
  endif()
  if(ARG_ALIAS)
    add_library(${ARG_ALIAS} ALIAS ${name})
  endif()
endfunction()

bundled_library(asio INCLUDE libasio-dev/usr/include)
bundled_library(cli11 ALIAS CLI11::CLI11 INCLUDE libcli11-dev/usr/include)
bundled_library(date ALIAS date::date INCLUDE libhowardhinnant-date-dev/usr/include)
bundled_library(json ALIAS nlohmann_json::nlohmann_json INCLUDE nlohmann-json3-dev/usr/include)
bundled_library(toml INCLUDE libtomlplusplus-dev/usr/include)
bundled_library(fmt ALIAS fmt::fmt INCLUDE fmtlib/include SOURCES fmtlib/src/format.cc)
bundled_library(md4c INCLUDE md4c/src SOURCES md4c/src/*.c)
bundled_library(hwy ALIAS hwy::hwy INCLUDE highway SOURCES highway/hwy/*.cc
                EXCEPT "(_test|benchmark)\\.cc$")
target_compile_definitions(hwy PUBLIC HWY_STATIC_DEFINE)
bundled_library(pugixml INCLUDE pugixml/src SOURCES pugixml/src/pugixml.cpp)
bundled_library(yaml INCLUDE yaml-cpp/include SOURCES yaml-cpp/src/*.cpp)
target_compile_definitions(yaml PUBLIC YAML_CPP_STATIC_DEFINE)
bundled_library(cctz ALIAS absl::time_zone INCLUDE abseil
                SOURCES abseil/absl/time/internal/cctz/src/*.cc EXCEPT "_(test|benchmark)\\.cc$")
if(APPLE)
  target_link_libraries(cctz PRIVATE "-framework CoreFoundation")
endif()

# The ICU sources that thence never calls, even indirectly.
string(JOIN "|" unused caniter "filtered.*" icuplug "locale(matcher|prioritylist)" "locd.*"
       loclikelysubtags locresdata locutil lsr messagepattern normlzr pluralmap punycode "serv.*"
       static_unicode_sets ".*triebuilder" ".*titlecase_brkiter" ubidi ubidiln ubiditransform ubidiwrt
       ucasemap ucnvsel ucurr uidna unifiedcache uniset_closure unorm unormcmp uset uset_props ushape
       usprep uts46 utrie utrie2_builder)
bundled_library(icu ALIAS ICU::uc INCLUDE icu/source/common SOURCES icu/source/common/*.cpp
                EXCEPT "/(${unused})\\.cpp$")
target_compile_definitions(icu PUBLIC U_STATIC_IMPLEMENTATION UCONFIG_NO_FILE_IO=1
                           UCONFIG_NO_COLLATION=1 UCONFIG_NO_FORMATTING=1 UCONFIG_NO_IDNA=1
                           UCONFIG_NO_SERVICE=1 UCONFIG_NO_FILTERED_BREAK_ITERATION=1
                           PRIVATE U_COMMON_IMPLEMENTATION U_ENABLE_DYLOAD=0)
set_target_properties(icu PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS ON)
file(GLOB all_data ${from}/icu/source/data/in/icudt*l.dat)
set(data ${CMAKE_CURRENT_BINARY_DIR}/icu.dat)
thence_generate(cut_icu_data.py ${all_data} ${data} ${THENCE_EAST_ASIAN_CHARSETS})
string(REGEX MATCH "icudt[0-9]+" data_name ${all_data})
configure_file(icu_data.cpp.in icu_data.cpp @ONLY)
thence_embeds(${CMAKE_CURRENT_BINARY_DIR}/icu_data.cpp ${data})
target_sources(icu PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/icu_data.cpp)
set_property(SOURCE ${CMAKE_CURRENT_BINARY_DIR}/icu_data.cpp
             PROPERTY INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/core)

if(THENCE_PRECOMPILED)
  target_precompile_headers(yaml PRIVATE ${THENCE_PRECOMPILED})
  target_precompile_headers(icu PRIVATE ${THENCE_PRECOMPILED})
endif()

# libzip needs many feature checks, so its own CMake script builds it, against the zlib below.
bundled_library(zlib INCLUDE zlib SOURCES zlib/*.c EXCEPT "/gz[a-z]*\\.c$")
add_library(ZLIB::ZLIB INTERFACE IMPORTED)
target_link_libraries(ZLIB::ZLIB INTERFACE zlib)
set(ZLIB_INCLUDE_DIR ${from}/zlib)
set(ZLIB_LIBRARY zlib)
set(CMAKE_POLICY_VERSION_MINIMUM 3.5)
set(CMAKE_POLICY_DEFAULT_CMP0063 NEW)
set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
foreach(option BUILD_DOC BUILD_EXAMPLES BUILD_REGRESS BUILD_SHARED_LIBS BUILD_TOOLS ENABLE_BZIP2
               ENABLE_COMMONCRYPTO ENABLE_GNUTLS ENABLE_LZMA ENABLE_MBEDTLS ENABLE_OPENSSL
               ENABLE_WINDOWS_CRYPTO ENABLE_ZSTD LIBZIP_DO_INSTALL)
  set(${option} OFF)
endforeach()
add_subdirectory(${from}/libzip libzip EXCLUDE_FROM_ALL)
if(WIN32)
  target_compile_options(zip PRIVATE -Wno-incompatible-function-pointer-types)
endif()

set(THENCE_ZONEINFO ${from}/tzdata/usr/share/zoneinfo PARENT_SCOPE)
set(THENCE_D3 ${from}/node-d3/usr/share/nodejs/d3/dist/d3.min.js PARENT_SCOPE)
set(THENCE_D3_LICENCE ${from}/node-d3/usr/share/doc/node-d3/copyright PARENT_SCOPE)

# The licences of all these, in one file that goes wherever the program does.
file(GLOB licences RELATIVE ${from} ${from}/*/LICENSE* ${from}/*/usr/share/doc/*/copyright)
set(notices "thence contains parts of these libraries.\n")
foreach(licence ${licences})
  file(READ ${from}/${licence} text)
  string(REGEX MATCH "^[^/]+" library ${licence})
  string(APPEND notices "\n==== ${library}\n\n${text}")
endforeach()
file(WRITE ${PROJECT_BINARY_DIR}/NOTICES.txt "${notices}")
