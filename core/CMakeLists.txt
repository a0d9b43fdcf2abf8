# A library per layer, each linking only the one before it, so the linker keeps data flowing one way.
function(cupel_layer name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
    add_library(cupel_${name} STATIC ${sources})
    cupel_units(cupel_${name} 0 ${sources})
    target_link_libraries(cupel_${name} PUBLIC ${ARGN})
    if(NOT name STREQUAL "base")
        target_precompile_headers(cupel_${name} REUSE_FROM cupel_base)
    endif()
endfunction()

cupel_layer(base Qt6::Core tl::expected Threads::Threads)
target_link_libraries(cupel_base PRIVATE PkgConfig::xxhash)
cupel_resources(cupel_base vocabulary)
# The macros of windows.h must not reach other files.
set_source_files_properties(base/open_files.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# RE2 asks for -pthread, which would keep the other layers from sharing this one's precompiled header.
target_include_directories(cupel_base PRIVATE ${re2_INCLUDE_DIRS})
target_link_libraries(cupel_base PRIVATE ${re2_LINK_LIBRARIES})
target_precompile_headers(cupel_base PRIVATE <QDateTime> <QHash> <QJsonObject> <QMap> <QRegularExpression> <QSet> <QStringList> <QVariant>
    <algorithm> <functional> <future> <map> <memory> <mutex> <optional> <set> <span> <tl/expected.hpp>)

cupel_layer(read cupel_base)
target_link_libraries(cupel_read PRIVATE
    EXPAT::EXPAT FastFloat::fast_float LibArchive::LibArchive PkgConfig::gumbo PkgConfig::olecf simdjson::simdjson
    Snappy::snappy ZLIB::ZLIB)

cupel_layer(store cupel_read)
target_link_libraries(cupel_store PRIVATE Qt6::Sql OpenSSL::Crypto PkgConfig::zstd)

cupel_layer(expr cupel_store SQLite::SQLite3)
cupel_layer(catalog cupel_expr)
cupel_layer(listing cupel_catalog)
cupel_layer(bronze cupel_listing)
cupel_layer(silver cupel_bronze)
target_link_libraries(cupel_silver PRIVATE PkgConfig::udunits)
# UDUNITS' database goes into the program, so that nothing on the user's computer can change a conversion.
find_path(UDUNITS_DATABASE udunits2.xml REQUIRED PATHS ${udunits_PREFIX} PATH_SUFFIXES share/xml/udunits share/udunits)
file(GLOB database ${UDUNITS_DATABASE}/udunits2*.xml)
qt_add_resources(cupel_silver udunits PREFIX /udunits BASE ${UDUNITS_DATABASE} FILES ${database})
cupel_layer(gold cupel_silver)
cupel_layer(commands cupel_gold)
cupel_layer(engine cupel_commands)
cupel_layer(load cupel_engine)
cupel_resources(cupel_load defaults templates demo water-demo outputs)
cupel_layer(view cupel_load)
target_link_libraries(cupel_view PRIVATE FastFloat::fast_float)
cupel_layer(preview cupel_view)
cupel_layer(advise cupel_preview)
cupel_layer(query cupel_advise)

cupel_layer(write cupel_query)
target_link_libraries(cupel_write PRIVATE PkgConfig::xlsxwriter)
cupel_layer(release cupel_write)
target_link_libraries(cupel_release PRIVATE Qt6::Sql)

cupel_layer(publish cupel_release)
target_link_libraries(cupel_publish PRIVATE PkgConfig::deflate)
cupel_resources(cupel_publish pipeline)

# Qt's Gui asks for flags of its own, so this layer cannot share the precompiled header.
file(GLOB sources CONFIGURE_DEPENDS draw/*.cpp)
add_library(cupel_draw STATIC ${sources})
cupel_units(cupel_draw 0 ${sources})
target_link_libraries(cupel_draw PUBLIC cupel_publish Qt6::Gui)

foreach(layer catalog commands engine load preview advise release draw)
    target_compile_options(cupel_${layer} PRIVATE ${lightly_optimised})
endforeach()
