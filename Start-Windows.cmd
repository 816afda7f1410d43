@echo off
rem Installs karuta for this user if need be, and opens it. This part only gets a Python: starter\install.py does the rest.
setlocal DisableDelayedExpansion
chcp 65001 >nul
title Karuta
set "UV_VERSION=0.13.15"
set "PYTHON_VERSION=3.13"
set "words=%~dp0starter\words"
set "work="
if not exist "%~dp0starter\install.py" goto packed

set "KARUTA_PROGRAM=%LOCALAPPDATA%\karuta\program"
set "UV_PYTHON_INSTALL_DIR=%KARUTA_PROGRAM%\python"
set "UV_CACHE_DIR=%KARUTA_PROGRAM%\cache"
set "UV_MANAGED_PYTHON=1"
rem A school's network may have certificates of its own.
set "UV_SYSTEM_CERTS=1"
set "uv_exe=%KARUTA_PROGRAM%\uv-%UV_VERSION%.exe"
if exist "%uv_exe%" goto python

rem These three come with Windows 10. Others of the same names, such as Git's tar, may come first on the path.
set "tools=%SystemRoot%\System32"
set "why=unsupported"
if not exist "%tools%\curl.exe" goto failed
if "%PROCESSOR_ARCHITECTURE%%PROCESSOR_ARCHITEW6432%"=="x86" goto failed
type "%words%\tools.txt"
set "why=unfinished"
set "work=%KARUTA_PROGRAM%\fetching.%RANDOM%%TIME:~-2%"
mkdir "%work%"
pushd "%work%"
if errorlevel 1 goto failed
if not defined UV_DOWNLOAD_URL set "UV_DOWNLOAD_URL=https://github.com/astral-sh/uv/releases/download/%UV_VERSION%"
rem Windows on Arm runs this build too, and only its Python has every wheel.
set "url=%UV_DOWNLOAD_URL%/uv-x86_64-pc-windows-msvc.zip"
"%tools%\curl.exe" --fail --location --progress-bar --connect-timeout 20 --speed-time 60 --output uv.zip "%url%"
if errorlevel 1 goto failed
"%tools%\curl.exe" --fail --location --silent --show-error --max-time 60 --output published "%url%.sha256"
if errorlevel 1 goto failed
set "why=damaged"
"%tools%\certutil.exe" -hashfile uv.zip SHA256 >measured
set "measured="
set "published=none"
for /f "skip=1" %%h in (measured) do if not defined measured set "measured=%%h"
rem A login page in its place must not be read as commands, so it is compared only as the loop's own variable.
for /f %%h in (published) do if /i "%%h"=="%measured%" set "published=same"
if not "%published%"=="same" goto failed
set "why=unfinished"
"%tools%\tar.exe" -xf uv.zip uv.exe
if errorlevel 1 goto failed
move /y uv.exe "%uv_exe%" >nul
if not exist "%uv_exe%" goto failed
popd
rmdir /s /q "%work%"
set "work="

:python
"%uv_exe%" python find --offline --system --no-project %PYTHON_VERSION% >nul 2>&1
if not errorlevel 1 goto install
type "%words%\python.txt"
set "why=unfinished"
"%uv_exe%" python install --no-bin --no-registry %PYTHON_VERSION%
if errorlevel 1 goto failed

:install
"%uv_exe%" run --quiet --python %PYTHON_VERSION% --script "%~dp0starter\install.py" %*
if errorlevel 1 goto stop
exit /b 0

:failed
type "%words%\%why%.txt"
popd
if defined work rmdir /s /q "%work%"

:stop
pause
exit /b 1

:packed
echo ZIP を右クリックして「すべて展開」し、できたフォルダーの中でダブルクリックしてください。
echo Right-click the ZIP file, choose Extract All, and double-click this inside the folder that it makes.
echo 请右键单击 ZIP 文件并选择“全部解压缩”，然后在解压出的文件夹中双击本文件。
pause
exit /b 1
