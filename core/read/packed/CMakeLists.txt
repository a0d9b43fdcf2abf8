find_package(LibArchive REQUIRED)
find_package(Snappy REQUIRED)
find_package(ZLIB REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
target_sources(cupel_read PRIVATE ${sources})
target_link_libraries(cupel_read PRIVATE LibArchive::LibArchive Snappy::snappy ZLIB::ZLIB)
