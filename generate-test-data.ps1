# Fills a topic with test data. Try: ./generate-test-data.ps1 --help
$self = Get-Item -LiteralPath $PSCommandPath -Force
while ($self.LinkType -eq 'SymbolicLink') {
  $self = Get-Item -LiteralPath ([IO.Path]::Combine($self.DirectoryName, @($self.Target)[0])) -Force
}
. "$($self.DirectoryName)/tooling/launcher/launch.ps1"
Start-Program generator workshop-generator workshop.generator.GenerateTestData $args $MyInvocation.ExpectingInput $input
