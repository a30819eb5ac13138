@echo off
rem Runs nearbench from its jars. Needs Java 17 or later; JAVA_HOME and JAVA_OPTS are honoured.
setlocal

set "NEARBENCH_JAVA=java"
if defined JAVA_HOME set "NEARBENCH_JAVA=%JAVA_HOME%\bin\java"

"%NEARBENCH_JAVA%" --add-exports java.base/jdk.internal.module=ALL-UNNAMED --enable-native-access=ALL-UNNAMED ^
  -XX:MaxRAMPercentage=70 -XX:MaxHeapFreeRatio=100 -XX:MinHeapFreeRatio=70 -Dsun.misc.unsafe.memory.access=allow -Djava.awt.headless=true %JAVA_OPTS% ^
  -cp "%~dp0..\lib\*" dev.nearbench.bench.internal.cli.Nearbench %*
exit /b %ERRORLEVEL%
