# Abseil's copy of cctz. That of Debian's libcctz-dev, 2.3, misreads slim files such as Lisbon's.
thence_library(calendar PUBLIC thence_base PRIVATE date::date absl::time_zone)

set(zones ${CMAKE_CURRENT_BINARY_DIR}/zones.pack)
thence_generate(pack_zones.py ${THENCE_ZONEINFO} ${zones})
thence_embeds(zone_files.cpp ${zones})
set_property(SOURCE zone_files.cpp APPEND PROPERTY COMPILE_DEFINITIONS THENCE_ZONES="${zones}")
