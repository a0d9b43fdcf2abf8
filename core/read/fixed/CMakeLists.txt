file(GLOB sources CONFIGURE_DEPENDS *.cpp)
target_sources(cupel_read PRIVATE ${sources})
