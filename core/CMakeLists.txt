# A library per layer, each linking only the one before it, so the linker keeps data flowing one way.
function(cupel_layer name)
    file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
    add_library(cupel_${name} STATIC ${sources})
    target_link_libraries(cupel_${name} PUBLIC ${ARGN})
    if(NOT name STREQUAL "base")
        target_precompile_headers(cupel_${name} REUSE_FROM cupel_base)
    endif()
endfunction()

cupel_layer(base Qt6::Core tl::expected Threads::Threads)
target_link_libraries(cupel_base PRIVATE PkgConfig::xxhash)
target_precompile_headers(cupel_base PRIVATE
    <QMap> <QStringList> <algorithm> <functional> <map> <memory> <mutex> <optional> <span> <tl/expected.hpp>)

cupel_layer(read cupel_base)
file(GLOB readers CONFIGURE_DEPENDS read/delimited/*.cpp read/layout/*.cpp)
target_sources(cupel_read PRIVATE ${readers})
target_link_libraries(cupel_read PRIVATE EXPAT::EXPAT)
foreach(folder packed workbook tree json xml fixed)
    add_subdirectory(read/${folder})
endforeach()

cupel_layer(store cupel_read)
target_link_libraries(cupel_store PRIVATE Qt6::Sql OpenSSL::Crypto PkgConfig::zstd)

cupel_layer(catalog cupel_store)
cupel_layer(bronze cupel_catalog)
cupel_layer(silver cupel_bronze)
cupel_layer(gold cupel_silver)
cupel_layer(engine cupel_gold)
target_link_libraries(cupel_engine PRIVATE FastFloat::fast_float)
cupel_resources(cupel_engine templates demo)
cupel_layer(write cupel_engine)
