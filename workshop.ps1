# The workshop's commands. Try: ./workshop.ps1 --help
$self = Get-Item -LiteralPath $PSCommandPath -Force
while ($self.LinkType -eq 'SymbolicLink') {
  $self = Get-Item -LiteralPath ([IO.Path]::Combine($self.DirectoryName, @($self.Target)[0])) -Force
}
. "$($self.DirectoryName)/tooling/launcher/launch.ps1"
Start-Program cli workshop-cli workshop.cli.Workshop $args $MyInvocation.ExpectingInput $input
