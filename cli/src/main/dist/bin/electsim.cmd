@echo off
rem Runs electsim. Honours JAVA_HOME and JAVA_OPTS.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java.exe"
"%JAVA%" -XX:+UseParallelGC %JAVA_OPTS% -jar "%~dp0..\lib\electsim.jar" %*
exit /b %ERRORLEVEL%
