# Dot-sourced by the three PowerShell launchers. It keeps to what Windows PowerShell 5.1 has.

# Every JVM reads these. They stay set, as they carry proxies and trust stores.
$jvmVariables = 'JAVA_TOOL_OPTIONS', 'JDK_JAVA_OPTIONS', '_JAVA_OPTIONS'

# Builds if need be, then runs the JVM. $program names its file of options and its class archive.
function Start-Program($program, $module, $mainClass, $words, $isPiped, $pipe) {
  $launcher = $PSScriptRoot
  $root = Split-Path (Split-Path $launcher)
  $build = "$root/.workshop/build"
  $java = if ($env:JAVA_HOME) { "$env:JAVA_HOME/bin/java" } else { 'java' }
  if (-not (Get-Command $java -CommandType Application -ErrorAction Ignore)) {
    Stop-ForJdk "There is no $java."
  }
  $jars = "$build/lib/$module-1.jar", "$build/lib/workshop-launcher-1.jar"
  $options = "@$launcher/jvm.options", "@$launcher/$program.options", "-Dworkshop.root=$root",
    '-cp', (($jars + $env:WORKSHOP_CLIENT_JARS -match '.') -join [IO.Path]::PathSeparator),
    'workshop.launcher.FromPowerShell'
  # Told of a missing archive, a JVM would also do without the JDK's own.
  if (Test-Path -LiteralPath "$build/$program.jsa") {
    $options = @("-XX:SharedArchiveFile=$build/$program.jsa") + $options
  }
  $lines = if ($isPiped) { @($pipe) }
  $run = { if ($isPiped) { $lines | & $java @options @args } else { & $java @options @args } }

  $consoleEncoding = [Console]::OutputEncoding
  $variables = @{}
  foreach ($name in $jvmVariables + 'WORKSHOP_PROGRAM_HEAP') {
    $variables[$name] = [Environment]::GetEnvironmentVariable($name)
  }
  try {
    Remove-ClashingJvmOptions
    Assert-UsableJava $java $launcher
    # Version 5.1 would ignore what New-Object returns here, and pipe ASCII.
    [Console]::OutputEncoding = $OutputEncoding = [Text.UTF8Encoding]::new($false)
    # PowerShell turns a,b into an array, and Kafka's lists are written like that.
    $fields = @($mainClass) + $words | ForEach-Object { ($_ -join ',') + [char]31 }
    $env:WORKSHOP_COMMAND = -join $fields
    # 75 is FromPowerShell's answer when a source or the JDK has changed since the last build.
    $built = (Test-Path -LiteralPath ($jars + "$build/stamp")) -notcontains $false
    if ($built) { & $run '--if-current' }
    if (-not $built -or $LASTEXITCODE -eq 75) {
      & $java "@$launcher/jvm.options" '-XX:TieredStopAtLevel=1' `
        "$launcher/src/main/java/workshop/launcher/Build.java" $root launcher
      # A course that does not build must be able to fetch its repair, on the last build's jars.
      if ($LASTEXITCODE -eq 0 -or ($built -and $mainClass -like '*.Workshop' -and @($words)[0] -eq 'update')) { & $run }
    }
  } finally {
    $env:WORKSHOP_COMMAND = $null
    # This is the user's own session, which a shell script's is not.
    foreach ($name in $variables.Keys) { Set-Item "env:$name" $variables[$name] }
    [Console]::OutputEncoding = $consoleEncoding
  }
  exit $LASTEXITCODE
}

# As fit_jvm_options in environment.sh, which says why.
function Remove-ClashingJvmOptions {
  $collector = '(?<!\S)-XX:[+-]Use\w+GC(?!\S)'
  $heap = '(?<!\S)-(Xm[snx]|XX:(Initial|Min|Max)?(Heap|New)Size=)\d+[A-Za-z]?(?!\S)'
  foreach ($name in $jvmVariables) {
    $options = [string][Environment]::GetEnvironmentVariable($name)
    foreach ($found in [regex]::Matches($options, $heap)) { $env:WORKSHOP_PROGRAM_HEAP += " $found" }
    if ($options) { Set-Item "env:$name" ($options -creplace "$collector|$heap") }
  }
}

# Each time, as the JDK behind a shim can change, and an old one could not even ask for a build.
function Assert-UsableJava($java, $launcher) {
  $ErrorActionPreference = 'Continue'
  $said = @(& $java "@$launcher/jvm.options" --list-modules 2>&1 | ForEach-Object { "$_" })
  $set = @($jvmVariables | Where-Object { [Environment]::GetEnvironmentVariable($_) })
  if ($LASTEXITCODE -ne 0 -and $set) {
    # The JVM repeats the variables, which may hold a password. Its lines that name no cause are on
    # another stream than the cause, and may arrive before it.
    $noCause = 'Picked up |^Error: (Could not create|A fatal)|^Error occurred during'
    $cause = $said -notmatch $noCause -match '.' | Select-Object -First 1
    [Console]::Error.WriteLine("Java does not start with the options in ${set}: $cause")
    [Console]::Error.WriteLine('Correct that option, or take it out of the variable.')
    exit 2
  }
  if (-not ($said -match '^jdk\.compiler@(2[5-9]|[3-9][0-9])')) {
    Stop-ForJdk "$java is not a JDK of version 25 or later."
  }
}

function Stop-ForJdk($cause) {
  [Console]::Error.WriteLine($cause)
  [Console]::Error.WriteLine('Install JDK 25 or later, and put it on PATH or point JAVA_HOME at it.')
  exit 2
}
