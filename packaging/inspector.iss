; Inno Setup 6.3 or later. bundle.py runs this with /DVersion.

[Setup]
AppId=Inspector
AppName=Inspector
AppVersion={#Version}
DefaultDirName={autopf}\Inspector
DisableProgramGroupPage=yes
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
MinVersion=10.0
InfoBeforeFile=..\dist\inspector\NOTICE.txt
SetupIconFile=..\build\bundle\inspector.ico
UninstallDisplayIcon={app}\inspector-window.exe
OutputDir=..\dist\installer
OutputBaseFilename=inspector-{#Version}-setup
Compression=lzma2/fast
; With CUDA, the bundle is too large for one file.
DiskSpanning=yes
WizardStyle=modern

[Tasks]
Name: "desktopicon"; Description: "{cm:CreateDesktopIcon}"

[InstallDelete]
; An earlier release's libraries and migrations must not mix with these.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "..\dist\inspector\*"; DestDir: "{app}"; Flags: ignoreversion recursesubdirs

[Icons]
Name: "{autoprograms}\Inspector"; Filename: "{app}\inspector-window.exe"
Name: "{autoprograms}\Inspector demo"; Filename: "{app}\inspector-window.exe"; Parameters: "demo"
Name: "{autodesktop}\Inspector"; Filename: "{app}\inspector-window.exe"; Tasks: desktopicon

[Run]
Filename: "{app}\inspector-window.exe"; Description: "{cm:LaunchProgram,Inspector}"; Flags: nowait postinstall skipifsilent
