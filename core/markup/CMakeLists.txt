find_package(ICU REQUIRED COMPONENTS uc)
find_package(PkgConfig REQUIRED)
pkg_check_modules(markup_parsers REQUIRED IMPORTED_TARGET md4c md4c-html tomlplusplus yaml-cpp
                  libzip pugixml)
thence_library(markup PUBLIC thence_base PRIVATE ICU::uc PkgConfig::markup_parsers)
