thence_library(config PUBLIC thence_checks thence_platform nlohmann_json::nlohmann_json
               PRIVATE ICU::uc toml)
