find_package(nlohmann_json REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(PkgConfig REQUIRED)
pkg_check_modules(toml REQUIRED IMPORTED_TARGET tomlplusplus)
thence_library(config PUBLIC thence_checks thence_platform nlohmann_json::nlohmann_json
               PRIVATE ICU::uc PkgConfig::toml)
