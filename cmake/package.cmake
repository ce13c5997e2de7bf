# What `cmake --install` puts where, and the two .deb packages that CPack makes of it.
include(GNUInstallDirs)

set(share ${CMAKE_INSTALL_DATADIR})
set(desktop resources/desktop)
install(TARGETS banditlab COMPONENT workbench)
install(FILES ${desktop}/app.banditlab.Banditlab.desktop DESTINATION ${share}/applications COMPONENT workbench)
install(FILES ${desktop}/app.banditlab.Banditlab.metainfo.xml DESTINATION ${share}/metainfo COMPONENT workbench)
install(FILES ${desktop}/banditlab.xml DESTINATION ${share}/mime/packages COMPONENT workbench)
install(FILES resources/icons/banditlab.svg DESTINATION ${share}/icons/hicolor/scalable/apps COMPONENT workbench)
install(DIRECTORY docs resources/examples resources/lessons DESTINATION ${share}/doc/banditlab COMPONENT workbench)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${share}/doc/banditlab COMPONENT workbench)

install(TARGETS banditlab-server COMPONENT server)
install(FILES docs/server.md docs/openapi.yaml LICENSE DESTINATION ${share}/doc/banditlab-server COMPONENT server)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Banditlab maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Thompson sampling and Bayesian A/B testing")
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

set(CPACK_DEBIAN_WORKBENCH_PACKAGE_NAME banditlab)
set(CPACK_DEBIAN_WORKBENCH_DESCRIPTION "A desktop workbench to teach bandits, analyse counts and export reports.")
# Plugins and fonts are loaded at run time, where dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_WORKBENCH_PACKAGE_DEPENDS "qt6-qpa-plugins, fonts-dejavu-core, fonts-symbola")
set(CPACK_DEBIAN_WORKBENCH_PACKAGE_RECOMMENDS "fonts-noto-cjk, fonts-noto-color-emoji")

set(CPACK_DEBIAN_SERVER_PACKAGE_NAME banditlab-server)
set(CPACK_DEBIAN_SERVER_DESCRIPTION "An HTTP service that splits real users between variants.")
set(CPACK_DEBIAN_SERVER_PACKAGE_SUGGESTS redis-server)

include(CPack)
