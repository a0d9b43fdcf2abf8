file(GLOB sources CONFIGURE_DEPENDS *.cpp)
target_sources(cupel_read PRIVATE ${sources})

find_package(simdjson 3.0 REQUIRED GLOBAL)
target_link_libraries(cupel_read PRIVATE simdjson::simdjson)
