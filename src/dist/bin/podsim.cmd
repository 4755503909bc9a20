@echo off
rem Runs podsim from its unpacked archive. JAVA_HOME chooses the JDK, and PODSIM_JAVA_OPTS gives it more options.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java.exe"
"%JAVA%" -Xlog:disable -XX:-UsePerfData %PODSIM_JAVA_OPTS% -jar "%~dp0..\lib\podsim.jar" %*
if %ERRORLEVEL% equ 9009 echo podsim: Java was not found. Install Java 17 or later, and point JAVA_HOME at it. 1>&2 & exit /b 3
exit /b %ERRORLEVEL%
