# Gives `target` all the files of the folders that follow, under ":/".
function(cupel_resources target)
    set(base ${PROJECT_SOURCE_DIR}/resources)
    list(TRANSFORM ARGN REPLACE "(.+)" "${base}/\\1/*" OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${patterns})
    qt_add_resources(${target} ${target}_files PREFIX / BASE ${base} FILES ${files})
endfunction()
