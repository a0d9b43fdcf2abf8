# What `cmake --install` installs, and how CPack packs it.
include(GNUInstallDirs)
set(docs ${CMAKE_INSTALL_DATADIR}/doc/cupel)

install(TARGETS cupel cupel-cli)
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION ${docs})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${docs})

# Each library's notice comes from the package that it was built with.
file(STRINGS libraries libraries REGEX "^[^#]")
foreach(line IN LISTS libraries)
    separate_arguments(fields UNIX_COMMAND "${line}")
    list(POP_FRONT fields name debian)
    set(notice /usr/share/doc/${debian}/copyright)
    if(EXISTS ${notice})
        file(REAL_PATH ${notice} notice)
        install(FILES ${notice} DESTINATION ${docs}/licences RENAME ${name}.txt)
    else()
        message(STATUS "No licence notice for ${name} at ${notice}: add it before you pass a package on")
    endif()
endforeach()

install(FILES desktop/cupel.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES desktop/cupel.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES desktop/org.cupel.Cupel.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
set(icons ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable)
install(FILES ${PROJECT_SOURCE_DIR}/resources/drawings/cupel.svg DESTINATION ${icons}/apps)
install(FILES ${PROJECT_SOURCE_DIR}/resources/drawings/cupel.svg DESTINATION ${icons}/mimetypes
    RENAME application-x-cupel.svg)
install(CODE "
    set(CLI [[$<TARGET_FILE:cupel-cli>]])
    set(OUT [[${CMAKE_CURRENT_BINARY_DIR}]])
    include([[${CMAKE_CURRENT_SOURCE_DIR}/man_pages.cmake]])")
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/cupel.1.gz ${CMAKE_CURRENT_BINARY_DIR}/cupel-cli.1.gz
    DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded at run time, and so is not seen by dpkg-shlibdeps.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libqt6sql6-sqlite, qt6-qpa-plugins, poppler-utils, tzdata, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libqt6sql6-odbc, libqt6sql6-psql, shared-mime-info, hicolor-icon-theme")

set(CPACK_PACKAGE_NAME cupel)
set(CPACK_PACKAGE_VENDOR "The Cupel project")
set(CPACK_PACKAGE_CONTACT "The Cupel project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Turns vendors' files into one checked table")
set(CPACK_PACKAGE_DESCRIPTION "A data steward maps each vendor's column names to canonical ones, and sees typed,
checked data change live. Any value can be traced to the cell that it came from.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_STRIP_FILES ON)
include(CPack)
