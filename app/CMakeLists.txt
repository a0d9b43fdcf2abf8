file(GLOB commands CONFIGURE_DEPENDS cli/*.cpp)
add_executable(cupel-cli ${commands})
target_link_libraries(cupel-cli PRIVATE cupel_publish CLI11::CLI11)
target_precompile_headers(cupel-cli REUSE_FROM cupel_base)

add_executable(cupel WIN32 MACOSX_BUNDLE main.cpp)
set_target_properties(cupel PROPERTIES MACOSX_BUNDLE_BUNDLE_NAME Cupel MACOSX_BUNDLE_GUI_IDENTIFIER org.cupel.Cupel)
target_link_libraries(cupel PRIVATE cupel_ui)
