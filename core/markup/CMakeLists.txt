thence_library(markup PUBLIC thence_base PRIVATE ICU::uc md4c toml yaml zip pugixml)
