pkg_check_modules(gsf REQUIRED IMPORTED_TARGET GLOBAL libgsf-1)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
target_sources(cupel_read PRIVATE ${sources})
target_link_libraries(cupel_read PRIVATE FastFloat::fast_float PkgConfig::gsf)
