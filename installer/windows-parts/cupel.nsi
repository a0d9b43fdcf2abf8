; Installs for one user, so it needs no administrator. installer/windows defines VERSION, FILES, REMOVALS and OUT.
Target amd64-unicode
Name "Cupel"
OutFile "${OUT}"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID zlib
InstallDir "$LOCALAPPDATA\Programs\Cupel"

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Cupel"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation

!include MUI2.nsh
!define MUI_ICON cupel.ico
!define MUI_UNICON cupel.ico
!define MUI_FINISHPAGE_RUN "$INSTDIR\cupel.exe"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro TellExplorer
    System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)'
!macroend

Section
    SetOutPath "$INSTDIR"
    File /r "${FILES}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\Cupel.lnk" "$INSTDIR\cupel.exe"
    WriteRegStr HKCU "Software\Classes\.cupel" "" "Cupel.Project"
    WriteRegStr HKCU "Software\Classes\Cupel.Project" "" "Cupel project"
    WriteRegStr HKCU "Software\Classes\Cupel.Project\DefaultIcon" "" "$INSTDIR\cupel.exe,0"
    WriteRegStr HKCU "Software\Classes\Cupel.Project\shell\open\command" "" '"$INSTDIR\cupel.exe" "%1"'
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "Cupel"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\cupel.exe"
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    !insertmacro TellExplorer
SectionEnd

; It removes only what was installed, so a project that was saved in the folder stays.
Section Uninstall
    !include "${REMOVALS}"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Cupel.lnk"
    DeleteRegKey HKCU "Software\Classes\.cupel"
    DeleteRegKey HKCU "Software\Classes\Cupel.Project"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
    DeleteRegKey HKCU "Software\Cupel"
    !insertmacro TellExplorer
SectionEnd
