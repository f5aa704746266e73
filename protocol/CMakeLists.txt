thence_library(protocol PUBLIC nlohmann_json::nlohmann_json PRIVATE ICU::uc)
