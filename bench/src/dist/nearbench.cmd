@echo off
rem Runs nearbench from its jars. Needs Java 17 or later; JAVA_HOME and JAVA_OPTS are honoured.
setlocal

set "NEARBENCH_JAVA="
if defined JAVA_HOME set "NEARBENCH_JAVA=%JAVA_HOME%\bin\java.exe"
if not defined JAVA_HOME for %%j in (java.exe) do set "NEARBENCH_JAVA=%%~$PATH:j"
if exist "%NEARBENCH_JAVA%" goto run
echo nearbench: no java found; install Java 17 or later, or set JAVA_HOME to it 1>&2
exit /b 1

:run
"%NEARBENCH_JAVA%" --add-modules jdk.incubator.vector --enable-native-access=ALL-UNNAMED ^
  -XX:MaxRAMPercentage=70 -Djava.awt.headless=true %JAVA_OPTS% ^
  -cp "%~dp0..\lib\*" dev.nearbench.bench.internal.cli.Nearbench %*
exit /b %ERRORLEVEL%
