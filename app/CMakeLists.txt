file(GLOB commands CONFIGURE_DEPENDS cli/*.cpp)
add_executable(cupel-cli ${commands})
target_link_libraries(cupel-cli PRIVATE cupel_publish CLI11::CLI11)
target_precompile_headers(cupel-cli REUSE_FROM cupel_base)

add_executable(cupel WIN32 main.cpp)
target_link_libraries(cupel PRIVATE cupel_ui)
